unit_tests += files(
  'test_board_rules.c',
  'test_csv.c',
  'test_describe.c',
  'test_device_rules.c',
  'test_drive_rules.c',
  'test_kernel_rules.c',
  'test_metrics.c',
  'test_reference.c',
  'test_run_rules.c',
  'test_system_rules.c',
  'test_topics.c',
)
