sources += files('output_file.c')
