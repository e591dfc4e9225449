unit_tests += files('test_model.c')
