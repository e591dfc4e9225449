unit_tests += files('test_backlog.c', 'test_cutoff.c', 'test_model.c', 'test_plans.c')
