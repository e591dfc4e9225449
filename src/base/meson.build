sources += files(
  'buffer.c',
  'clock.c',
  'common.c',
  'config_dir.c',
  'signals.c',
  'text.c',
  'thread.c',
)
