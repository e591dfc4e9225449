sources += files(
  'last_boot.c',
  'log.c',
  'log_reader.c',
  'log_tally.c',
  'victim.c',
)
