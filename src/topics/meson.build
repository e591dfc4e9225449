sources += files(
  'board.c',
  'devices.c',
  'network.c',
  'order.c',
  'sensors.c',
  'sheet.c',
  'soc.c',
  'system.c',
  'topics.c',
)
