unit_tests += files('test_cells.c', 'test_reader.c')
