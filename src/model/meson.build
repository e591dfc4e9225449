sources += files(
  'backlog.c',
  'ceilings.c',
  'cpu_list.c',
  'event_groups.c',
  'model.c',
  'model_lookup.c',
  'queue.c',
  'record.c',
  'stream.c',
  'value.c',
  'vocabulary.c',
)
