engine_sources += files(
  'critical-path.c',
  'fitting.c',
  'flaws.c',
  'requests.c',
  'span-tree.c',
)
