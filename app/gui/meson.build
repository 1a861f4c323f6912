# The window's own headers are included as gui/…
gui_includes = include_directories('..')
gui_arguments = ['-DTF_RESOURCE_PATH="/@0@"'.format(app_id.replace('.', '/'))]

subdir('model')

gui_dependencies = [
  window_model,
  dependency('gtk4', version: '>= 4.8'),
  dependency('gtksourceview-5', version: '>= 5.6'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

gui_sources = files(
  'application.c',
  'compat.c',
  'invocation.c',
  'settings.c',
  'dialogs/jaeger-dialog.c',
  'dialogs/option-dialog.c',
  'dialogs/preferences-dialog.c',
  'dialogs/record-dialog.c',
  'dialogs/summary-dialog.c',
  'page/base-bar.c',
  'page/chips.c',
  'page/live-bar.c',
  'page/load-progress.c',
  'page/page-panes.c',
  'page/page.c',
  'page/search-bar.c',
  'page/status-line.c',
  'page/toolbar.c',
  'page/warning-bar.c',
  'panes/activity/activity-draw.c',
  'panes/activity/activity-strip.c',
  'panes/details-pane.c',
  'panes/difference-bar.c',
  'panes/percentiles/band-editor.c',
  'panes/percentiles/histogram-draw.c',
  'panes/percentiles/histogram.c',
  'panes/percentiles/percentile-pane.c',
  'panes/percentiles/root-chooser.c',
  'panes/tables/cell.c',
  'panes/tables/columns.c',
  'panes/tables/source-pane.c',
  'panes/tables/table.c',
  'panes/tables/tables-pane.c',
  'panes/threads/thread-item.c',
  'panes/threads/thread-order.c',
  'panes/threads/threads-pane.c',
  'views/canvas/canvas-draw.c',
  'views/canvas/canvas-keys.c',
  'views/canvas/canvas-pointer.c',
  'views/canvas/canvas.c',
  'views/graph/graph-draw.c',
  'views/graph/graph-scroll.c',
  'views/graph/graph.c',
  'views/graph/graphs.c',
  'views/graph/side-heading.c',
  'views/timeline-view.c',
  'widgets/bar.c',
  'widgets/helpers.c',
  'widgets/rows.c',
  'widgets/text-item.c',
  'window/shell-command.c',
  'window/welcome.c',
  'window/window-choosers.c',
  'window/window-compare.c',
  'window/window-copy.c',
  'window/window-export.c',
  'window/window-frame.c',
  'window/window-helpers.c',
  'window/window-live.c',
  'window/window-navigation.c',
  'window/window-open.c',
  'window/window-options.c',
  'window/window-panes.c',
  'window/window-recording.c',
  'window/window-save.c',
  'window/window-tabs.c',
  'window/window.c',
)

resources = gnome.compile_resources('resources', 'tailfire.gresource.xml',
  source_dir: meson.project_source_root() / 'data',
  c_name: 'tf',
)

# A library, so that tests can build the widgets too.
widgets = declare_dependency(
  link_whole: static_library('widgets', gui_sources, resources,
    dependencies: gui_dependencies,
  ),
  dependencies: gui_dependencies,
)

gui = executable('tailfire', 'main.c', dependencies: widgets, install: true)
