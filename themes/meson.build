theme_names = ['default', 'light', 'mono', 'colorblind']

theme_rows = []
foreach name : theme_names
  text = import('fs').read(name + '.ini').replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n')
  theme_rows += '{"@0@", "@1@"}'.format(name, text)
  install_data(name + '.ini', install_dir: get_option('datadir') / 'soaktop' / 'themes')
endforeach

configure_file(output: 'built_in.h', configuration: {'BUILT_IN_THEMES': ', '.join(theme_rows)})
