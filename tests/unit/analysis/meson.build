unit_tests += files(
  'test_checks.c',
  'test_device_changes.c',
  'test_figures.c',
  'test_forecast.c',
  'test_inference.c',
  'test_ranges.c',
  'test_simulator.c',
  'test_speed.c',
  'test_throttling.c',
  'test_tracks.c',
  'test_verdict.c',
)
