subdir('cli')
if get_option('gui')
  subdir('gui')
endif
