configure_file(
  input: 'soaktop-watch.service.in',
  output: 'soaktop-watch.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)
install_data('sysusers.conf', rename: 'soaktop.conf', install_dir: 'lib/sysusers.d')
