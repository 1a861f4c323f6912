gui_dependencies = [
  engine,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

gui_sources = files(
  'application.c',
  'chips.c',
  'document-compare.c',
  'document-navigation.c',
  'document-work.c',
  'document.c',
  'examples.c',
  'history.c',
  'invocation.c',
  'option-dialog.c',
  'page.c',
  'preferences.c',
  'search-bar.c',
  'settings.c',
  'status-line.c',
  'toolbar.c',
  'warning-bar.c',
  'welcome.c',
  'widgets.c',
  'window-compare.c',
  'window-frame.c',
  'window-navigation.c',
  'window-open.c',
  'window-options.c',
  'window.c',
  'graph/graph-draw.c',
  'graph/graph-keys.c',
  'graph/graph-pointer.c',
  'graph/graph-scroll.c',
  'graph/graph.c',
  'graph/graphs.c',
  'graph/side-heading.c',
  'panes/band-editor.c',
  'panes/bar.c',
  'panes/details-pane.c',
  'panes/difference-bar.c',
  'panes/histogram-draw.c',
  'panes/histogram.c',
  'panes/percentile-pane.c',
  'panes/root-chooser.c',
  'panes/rows.c',
  'panes/text-item.c',
  'panes/thread-item.c',
  'panes/thread-order.c',
  'panes/threads-pane.c',
)

resources = gnome.compile_resources('resources', 'tailfire.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'tf',
)

gui_arguments = ['-DTF_RESOURCE_PATH="/@0@"'.format(app_id.replace('.', '/'))]

# A library, so that tests can build the widgets too.
widgets = declare_dependency(
  link_whole: static_library('widgets', gui_sources, resources,
    c_args: gui_arguments,
    dependencies: gui_dependencies,
  ),
  compile_args: gui_arguments,
  include_directories: '.',
  dependencies: gui_dependencies,
)

gui = executable('tailfire', 'main.c', dependencies: widgets, install: true)
