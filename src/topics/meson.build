sources += files(
  'accelerators.c',
  'board.c',
  'devices.c',
  'network.c',
  'drive_health.c',
  'kernel.c',
  'order.c',
  'sensors.c',
  'sheet.c',
  'soc.c',
  'system.c',
  'topics.c',
)
