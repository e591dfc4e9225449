sources += files(
  'check_coverage.c',
  'check_incidents.c',
  'check_load.c',
  'check_speed.c',
  'check_throttling.c',
  'verdict.c',
)
