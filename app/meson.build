subdir('cli')

# The window's own headers are included as gui/…
gui_includes = include_directories('.')
gui_arguments = ['-DTF_RESOURCE_PATH="/@0@"'.format(app_id.replace('.', '/'))]

# The window's objects need no GTK, and the fuzzer reads saved views with them.
subdir('gui/model')
if get_option('gui')
  subdir('gui')
endif
