# The window's objects that need no display. They are built without GTK, so that it stays so.
window_model_sources = files(
  'base-cache.c',
  'boxed-types.c',
  'callers.c',
  'comparing.c',
  'examples.c',
  'exploring.c',
  'graph-geometry.c',
  'history.c',
  'load-job.c',
  'loader.c',
  'navigator.c',
  'position.c',
  'properties.c',
  'recorder.c',
  'scene-builder.c',
  'scene-requests.c',
  'timeline-geometry.c',
  'view-kind.c',
  'view-state.c',
)

window_model = declare_dependency(
  link_with: static_library('window-model', window_model_sources,
    c_args: gui_arguments,
    include_directories: gui_includes,
    dependencies: engine,
  ),
  compile_args: gui_arguments,
  include_directories: gui_includes,
  dependencies: engine,
)
