project('tailfire', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized', 'b_pie=true'],
)

app_id = 'io.github.tailfire.Tailfire'

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

if cc.sizeof('void *') < 8
  error('Tailfire needs a 64-bit machine: its exact arithmetic uses 128-bit integers.')
endif

# The API is pinned to Debian 12's, so that the code builds without warnings there and on the
# newest GNOME runtime.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DG_LOG_DOMAIN="Tailfire"',
  '-DGETTEXT_PACKAGE="tailfire"',
  '-DTF_APP_ID="@0@"'.format(app_id),
  '-DTF_VERSION="@0@"'.format(meson.project_version()),
  '-DTF_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wmissing-prototypes',
    '-Wold-style-definition',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

subdir('src')
subdir('data')
subdir('app')
subdir('po')
if get_option('tests')
  subdir('bench')
  subdir('tests')
endif
