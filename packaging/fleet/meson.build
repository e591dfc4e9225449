# systemd looks in lib/ on every architecture, so this is not libdir.
configure_file(
  input: 'soaktop-metrics.service.in',
  output: 'soaktop-metrics.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)
install_data(
  'alerts.yml',
  'alerts.test.yml',
  'grafana-dashboard.json',
  install_dir: get_option('datadir') / 'soaktop' / 'prometheus',
)
