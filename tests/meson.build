helpers = declare_dependency(
  link_with: static_library('helpers', 'unit/helpers.c', dependencies: engine),
  compile_args: [
    '-DTF_SAMPLES="@0@/samples"'.format(meson.current_source_dir()),
    '-DTF_FUZZ_INPUTS="@0@/fuzz/inputs"'.format(meson.current_source_dir()),
  ],
  dependencies: engine,
)

subdir('unit')

test('fuzzed',
  executable('replay', 'fuzz/replay.c', 'fuzz/target.c', dependencies: [helpers, window_model]),
  protocol: 'tap',
  suite: 'unit',
  timeout: 300,
)
if cc.get_id() == 'clang'
  executable('fuzzer', 'fuzz/target.c',
    build_by_default: false,
    dependencies: [helpers, window_model],
    link_args: '-fsanitize=fuzzer',
  )
endif

# The system's Python comes first, because it is the one that has the AT-SPI bindings.
python = find_program('/usr/bin/python3', 'python3')
tap = files('tap.py')
environment = {
  'PYTHONDONTWRITEBYTECODE': '1',
  'TAILFIRE_BUILD': meson.project_build_root(),
  'TAILFIRE_CLI': cli.full_path(),
  'TAILFIRE_HAS_WINDOW': get_option('gui').to_string(),
  'TAILFIRE_LOCALE_DIR': meson.project_build_root() / 'po',
  'TAILFIRE_XGETTEXT': ' '.join(xgettext_arguments),
}

foreach name : [
  'attributes',
  'builds',
  'calls',
  'commands',
  'compare',
  'diagnose',
  'export',
  'failures',
  'follow',
  'jaeger',
  'join',
  'limits',
  'noise',
  'perf',
  'perf_records',
  'pprof',
  'receive',
  'record',
  'recordings',
  'report',
  'stores',
  'symbols',
  'waits',
]
  test(name, python,
    args: [tap, files('cli/test_@0@.py'.format(name))],
    depends: [cli, translations],
    env: environment,
    protocol: 'tap',
    suite: name in ['diagnose', 'limits'] ? ['cli', 'heavy'] : 'cli',
    timeout: 300,
  )
endforeach

foreach name : ['desktop_files', 'harness', 'layers', 'translations']
  test(name, python,
    args: [tap, files('data/test_@0@.py'.format(name))],
    depends: get_option('gui') ? [cli, gui, desktop_file, metainfo, mime_types] : cli,
    env: environment,
    protocol: 'tap',
    suite: 'data',
    timeout: 300,
  )
endforeach

if not get_option('gui')
  foreach suite : ['model', 'gui']
    test('all', find_program('printf'),
      args: '1..1\nok 1 all cases # SKIP this build has no window\n',
      protocol: 'tap',
      suite: suite,
    )
  endforeach
  subdir_done()
endif

subdir('model')

# Whether the tools are there is found out when a test runs, so that installing them is enough.
# These tests take longest, so they start first.
in_display = find_program('gui/in-display')

foreach name : [
  'coming_back',
  'compare',
  'desktop',
  'digging',
  'findings',
  'graph',
  'large',
  'live',
  'opening',
  'planted',
  'recordings',
  'release',
  'sandbox',
  'threads',
  'traces',
  'workbench',
]
  test(name, in_display,
    args: ['--or-skip', python.full_path(), tap, files('gui/test_@0@.py'.format(name))],
    depends: [cli, gui, schemas, translations],
    env: environment + {'TAILFIRE': gui.full_path()},
    priority: 1,
    protocol: 'tap',
    suite: 'gui',
    timeout: 900,
  )
endforeach

walk = executable('walk', 'gui/walk.c', 'gui/own-recording.c', dependencies: [helpers, widgets])
test('walk', in_display,
  args: ['--or-skip', walk],
  depends: schemas,
  env: {
    'ASAN_OPTIONS': 'detect_leaks=0',
    'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  },
  priority: 1,
  protocol: 'tap',
  suite: 'gui',
  timeout: 900,
)
