unit_tests += files('test_launcher.c')
