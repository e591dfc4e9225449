unit_tests += files('test_documents.c', 'test_generated_runs.c', 'test_transport.c')
