unit_tests += files('test_core_timer.c', 'test_host.c', 'test_kernels.c', 'test_launcher.c', 'test_matrix.c', 'test_scores.c')
unit_tests += files('test_memory_size.c')
