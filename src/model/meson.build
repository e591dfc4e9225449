sources += files(
  'ceilings.c',
  'cpu_list.c',
  'model.c',
  'model_lookup.c',
  'queue.c',
  'record.c',
  'stream.c',
  'value.c',
  'vocabulary.c',
)
