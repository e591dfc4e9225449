sources += files()

subdir('devices')
