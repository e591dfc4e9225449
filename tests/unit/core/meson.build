unit_tests += files('test_cutoff.c', 'test_model.c', 'test_plans.c')
