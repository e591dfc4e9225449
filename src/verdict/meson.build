sources += files(
  'check_run.c',
  'check_speed.c',
  'check_throttling.c',
  'verdict.c',
)
