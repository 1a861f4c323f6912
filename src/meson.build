engine_dependencies = [
  dependency('capstone', include_type: 'system'),
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('gmodule-no-export-2.0'),
  dependency('libcjson'),
  dependency('libdebuginfod').partial_dependency(compile_args: true, includes: true),
  dependency('libdw'),
  dependency('libelf'),
  dependency('liblzma'),
  dependency('libsoup-3.0'),
  dependency('libzstd'),
  dependency('zlib'),
  dependency('pangocairo'),
  dependency('threads'),
  cc.find_library('iberty'),
  cc.find_library('m', required: false),
]

# From the lowest layer up. Each folder lists its own sources.
engine_sources = []
subdir('base')
subdir('io')
subdir('model')
subdir('symbols')
subdir('import')
subdir('options')
subdir('requests')
subdir('query')
subdir('diagnosis')
subdir('analysis')
subdir('browse')
subdir('render')
subdir('export')
subdir('follow')
subdir('remote')
subdir('receive')
subdir('record')

# ThreadSanitizer has to be told about GLib's locks. tests/tsan.c names the functions that it wraps.
tsan_support = []
if get_option('b_sanitize').contains('thread')
  wraps = []
  foreach line : import('fs').read('../tests/tsan.c').split('\n')
    if line.startswith('WRAP (')
      wraps += '-Wl,--wrap=' + line.split('(')[1].split(')')[0]
    endif
  endforeach
  tsan_support = declare_dependency(
    link_args: wraps,
    link_with: static_library('tsan-support', '../tests/tsan.c', dependencies: engine_dependencies),
  )
endif

engine = declare_dependency(
  link_with: static_library('tailfire', engine_sources, export_resources,
    dependencies: engine_dependencies,
  ),
  include_directories: '.',
  dependencies: [engine_dependencies, tsan_support],
)
