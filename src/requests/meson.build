engine_sources += files(
  'critical-path.c',
  'requests.c',
  'span-tree.c',
)
