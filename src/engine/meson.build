sources += files(
  'core_input.c',
  'core_loop.c',
  'cutoff.c',
  'engine.c',
  'load_panel.c',
  'protocol.c',
  'pulse.c',
  'recording_switch.c',
  'run_clock.c',
)
