unit_tests += files(
  'test_bindings.c',
  'test_burst.c',
  'test_cursor.c',
  'test_frames.c',
  'test_graph.c',
  'test_layout.c',
  'test_pacer.c',
  'test_pen.c',
  'test_process_view.c',
  'test_strips.c',
  'test_terminal_codes.c',
  'test_themes.c',
)
