unit_tests += files('test_history.c')
