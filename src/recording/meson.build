sources += files('encoder.c')
