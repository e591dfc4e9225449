sources += files(
  'describe.c',
  'describe_devices.c',
  'describe_speed.c',
  'describe_state.c',
  'findings.c',
  'link.c',
  'rules_heat.c',
  'rules_pcie.c',
  'rules_power.c',
  'rules_run.c',
  'rules_speed.c',
  'rules_usb.c',
)
