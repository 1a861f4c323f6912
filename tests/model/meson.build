# The tests of the window's objects. They link no GTK, so they cannot come to need a display.
model_helpers = declare_dependency(
  link_with: static_library('model-helpers', 'model-helpers.c',
    dependencies: [helpers, window_model],
  ),
  dependencies: [helpers, window_model],
)

foreach name : ['base', 'investigation', 'loader', 'navigator', 'saved-view', 'view-state']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: model_helpers),
    env: {'LC_ALL': 'C.UTF-8'},
    protocol: 'tap',
    suite: 'model',
    timeout: 300,
  )
endforeach
