sources += files(
  'inventory.c',
  'physics.c',
  'scenario.c',
  'sensors.c',
  'simulator.c',
  'system.c',
  'workload.c',
)
