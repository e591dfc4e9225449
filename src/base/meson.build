sources += files(
  'buffer.c',
  'clock.c',
  'common.c',
  'config_dir.c',
  'host_file.c',
  'ini_edit.c',
  'ini_file.c',
  'signals.c',
  'text.c',
  'thread.c',
  'utf16.c',
)
