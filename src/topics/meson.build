sources += files(
  'board.c',
  'devices.c',
  'order.c',
  'sensors.c',
  'sheet.c',
  'soc.c',
  'topics.c',
)
