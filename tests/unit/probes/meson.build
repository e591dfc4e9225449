unit_tests += files(
  'test_pi_revision.c',
  'test_processes.c',
  'test_rates.c',
  'test_sampler.c',
  'test_sensors.c',
  'test_sysroot.c',
  'test_system.c',
)
unit_tests += files('test_kernel_log.c')
