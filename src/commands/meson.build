sources += files(
  'bench.c',
  'capture.c',
  'dashboard.c',
  'export.c',
  'log.c',
  'progress.c',
  'replay.c',
  'report.c',
  'session.c',
  'soak.c',
  'status.c',
  'test.c',
)
