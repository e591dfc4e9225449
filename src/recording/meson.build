sources += files(
  'decoder.c',
  'encoder.c',
  'output_file.c',
  'recorder.c',
  'row.c',
)
