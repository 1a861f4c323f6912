executable('whole-cjson', 'whole-cjson.c', dependencies: engine)
executable('frame', 'frame.c', dependencies: engine)
if get_option('gui')
  executable('window', 'window.c', dependencies: widgets)
endif
