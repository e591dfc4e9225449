cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

unit_tests = []
foreach area : ['core', 'analysis', 'findings', 'probes', 'devices', 'loads', 'files', 'reports', 'ui']
  subdir('unit' / area)
endforeach

foreach source : unit_tests
  name = import('fs').stem(source)
  program = executable(name, source, include_directories: 'unit', dependencies: [core, cmocka])
  test(name, program, suite: 'unit', timeout: 300, workdir: meson.current_source_dir())
endforeach

frames = executable('frames', 'golden/frames.c', include_directories: 'unit', dependencies: [core, cmocka])
hidden_readings = executable('hidden_readings', 'tools/hidden_readings.c', dependencies: core)

# Debian's Python modules are installed for its own interpreter only.
python = find_program('/usr/bin/python3', 'python3', required: false, native: true)
if not meson.is_cross_build() and python.found()
  if run_command(python, '-c', 'import pytest, pyte', check: false).returncode() == 0
    test(
      'cli',
      python,
      args: ['-m', 'pytest', '-q', meson.current_source_dir() / 'cli'],
      env: {'SOAKTOP': soaktop.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
      depends: [soaktop, frames, hidden_readings],
      suite: 'cli',
      is_parallel: false,
      timeout: 3000,
    )
  endif
endif
