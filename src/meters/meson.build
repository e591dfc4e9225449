sources += files('meter_keeper.c', 'meter_line.c', 'meters.c')
