sources += files(
  'bytes.c',
  'charset.c',
  'import.c',
  'lines.c',
  'progress.c',
  'reader.c',
  'recognise.c',
  'recording.c',
)
