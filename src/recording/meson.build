sources += files(
  'decoder.c',
  'destination.c',
  'encoder.c',
  'output_file.c',
  'recorder.c',
  'row.c',
  'store/listing.c',
  'store/place.c',
  'store/upkeep.c',
  'store/writer.c',
)
