unit_tests += files(
  'test_changes.c',
  'test_figures.c',
  'test_forecast.c',
  'test_inference.c',
  'test_simulator.c',
  'test_throttling.c',
  'test_verdict.c',
)
