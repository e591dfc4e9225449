sources += files()

if import('fs').exists('history.c')
  sources += files('history.c')
endif
