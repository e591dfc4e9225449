sources += files('decoder.c', 'encoder.c', 'row.c')
