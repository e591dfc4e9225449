sources += files(
  'file_systems.c',
  'mounts.c',
  'net_links.c',
  'net_ports.c',
  'net_traffic.c',
  'pressure.c',
  'process_leaders.c',
  'process_table.c',
  'processes.c',
  'swap.c',
)
