unit_tests += files('test_documents.c', 'test_transport.c')
