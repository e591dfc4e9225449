project(
  'soaktop',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  # A tick runs cold code once a second, so small code costs no more time, and it keeps less in memory.
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=minsize'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSOAKTOP_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wvla',
    '-Wformat=2',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
  ),
  '-ffunction-sections',
  '-fdata-sections',
  language: 'c',
)
add_project_link_arguments('-Wl,--gc-sections', language: 'c')

gpiod = dependency('libgpiod', version: '>=1.6')
add_project_arguments('-DGPIOD_MAJOR=' + gpiod.version().split('.')[0], language: 'c')

libraries = [
  cc.find_library('aio'),
  cc.find_library('m'),
  dependency('inih'),
  dependency('jansson'),
  dependency('libpci'),
  dependency('libusb-1.0'),
  dependency('ncursesw'),
  dependency('threads'),
  dependency('yaml-0.1'),
  dependency('zlib'),
  gpiod,
]
includes = include_directories('.', 'src')

# Each folder adds its own files. All but main.c form a library, which the unit tests link too.
sources = []
fast_sources = []
subdir('src')
subdir('probes')
subdir('themes')
subdir('ui')

# These are built for speed even in a build for size: the loads, whose heat and scores must not depend on that, and
# the loops that run for each cell of a frame.
fast = static_library(
  'fast',
  fast_sources,
  include_directories: includes,
  dependencies: libraries,
  override_options: get_option('optimization') == 's' ? ['optimization=2'] : [],
)
library = static_library('soaktop', sources, link_whole: fast, include_directories: includes, dependencies: libraries)
core = declare_dependency(link_with: library, include_directories: includes, dependencies: libraries)

# Packed, the relocations take 3 KiB instead of 80. A C library that cannot read them does not define their tag, and
# glibc refuses those of Debian 12's mold.
can_pack = cc.get_linker_id() == 'ld.bfd' and cc.has_header_symbol('elf.h', 'DT_RELR')

# Linked whole, the files keep their order, so that a dashboard has no need to page in the code of the reports.
soaktop = executable(
  'soaktop',
  'src/main.c',
  link_whole: library,
  link_args: cc.get_supported_link_arguments(can_pack ? ['-Wl,-z,pack-relative-relocs'] : []),
  include_directories: includes,
  dependencies: libraries,
  install: true,
)

subdir('man')
subdir('packaging')
subdir('tests')
