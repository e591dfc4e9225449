sources += files(
  'check_coverage.c',
  'check_incidents.c',
  'check_limit.c',
  'check_load.c',
  'check_speed.c',
  'check_steps.c',
  'check_throttling.c',
  'figures.c',
  'limit.c',
  'obstacles.c',
  'verdict.c',
)
