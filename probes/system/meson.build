sources += files(
  'process_leaders.c',
  'process_table.c',
  'processes.c',
  'swap.c',
)
