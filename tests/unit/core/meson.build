unit_tests += files('test_cutoff.c', 'test_model.c')
