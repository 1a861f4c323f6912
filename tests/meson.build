helpers = declare_dependency(
  link_with: static_library('helpers', 'unit/helpers.c', dependencies: engine),
  compile_args: [
    '-DTF_SAMPLES="@0@/samples"'.format(meson.current_source_dir()),
    '-DTF_FUZZ_INPUTS="@0@/fuzz/inputs"'.format(meson.current_source_dir()),
  ],
  dependencies: engine,
)

subdir('unit')

test('fuzzed', executable('replay', 'fuzz/replay.c', 'fuzz/target.c', dependencies: helpers),
  protocol: 'tap',
  suite: 'unit',
  timeout: 300,
)
if cc.get_id() == 'clang'
  executable('fuzzer', 'fuzz/target.c',
    build_by_default: false,
    dependencies: helpers,
    link_args: '-fsanitize=fuzzer',
  )
endif

# The system's Python comes first, because it is the one that has the AT-SPI bindings.
python = find_program('/usr/bin/python3', 'python3')
tap = files('tap.py')
environment = {
  'PYTHONDONTWRITEBYTECODE': '1',
  'TAILFIRE_BUILT_DATA': meson.project_build_root() / 'data',
  'TAILFIRE_CLI': cli.full_path(),
  'TAILFIRE_LOCALE_DIR': meson.project_build_root() / 'po',
  'TAILFIRE_XGETTEXT': ' '.join(xgettext_arguments),
}

foreach name : [
  'builds',
  'commands',
  'compare',
  'export',
  'failures',
  'follow',
  'jaeger',
  'limits',
  'perf',
  'record',
  'recordings',
]
  test(name, python,
    args: [tap, files('cli/test_@0@.py'.format(name))],
    depends: [cli, translations],
    env: environment,
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach

if not get_option('gui')
  subdir_done()
endif

subdir('model')

foreach name : ['desktop_files', 'layers', 'translations']
  test(name, python,
    args: [tap, files('data/test_@0@.py'.format(name))],
    depends: [cli, desktop_file, metainfo, mime_types],
    env: environment,
    protocol: 'tap',
    suite: 'data',
  )
endforeach

can_drive = run_command(python, '-c', 'import pyatspi', check: false).returncode() == 0
foreach tool : ['xvfb-run', 'xdotool', 'xclip', 'dbus-run-session', 'gapplication']
  can_drive = can_drive and find_program(tool, required: false).found()
endforeach
if not can_drive
  warning('The window tests are left out; ./run test installs what they need.')
  subdir_done()
endif

foreach name : [
  'compare',
  'desktop',
  'digging',
  'graph',
  'large',
  'live',
  'opening',
  'recordings',
  'release',
  'threads',
  'traces',
]
  test(name, find_program('gui/in-display'),
    args: [python.full_path(), tap, files('gui/test_@0@.py'.format(name))],
    depends: [gui, schemas, translations],
    env: environment + {'TAILFIRE': gui.full_path()},
    protocol: 'tap',
    suite: 'gui',
    timeout: 900,
  )
endforeach

test('walk', find_program('gui/in-display'),
  args: executable('walk', 'gui/walk.c', dependencies: [helpers, widgets]),
  depends: schemas,
  env: {
    'ASAN_OPTIONS': 'detect_leaks=0',
    'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  },
  protocol: 'tap',
  suite: 'gui',
  timeout: 900,
)
