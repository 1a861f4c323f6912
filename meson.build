project('tailfire', 'c',
  version: '0.2.0',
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

# GLib's API is pinned to Debian 12's. GTK's and libadwaita's are not: app/gui/compat.c uses the
# newest that there is, and a deprecated call anywhere shows as a warning.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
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
