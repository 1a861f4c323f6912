datadir = get_option('datadir')

install_man('man/tailfire-cli.1')
install_data('completion/tailfire-cli', install_dir: datadir / 'bash-completion/completions')
install_data('completion/_tailfire', install_dir: datadir / 'zsh/site-functions')

if not get_option('gui')
  subdir_done()
endif

install_man('man/tailfire.1')
install_symlink('tailfire',
  pointing_to: 'tailfire-cli',
  install_dir: datadir / 'bash-completion/completions',
)
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')

# The window finds this copy when it runs from the build folder.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

desktop_file = i18n.merge_file(
  type: 'desktop',
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo = i18n.merge_file(
  input: configure_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml.in',
    configuration: {'SCREENSHOT_URL': get_option('screenshot_url')},
  ),
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_types = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
