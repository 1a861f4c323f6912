engine_sources += files(
  'call-patterns.c',
  'critical-path.c',
  'endpoints.c',
  'fitting.c',
  'flaws.c',
  'merge-ids.c',
  'operations.c',
  'requests.c',
  'route.c',
  'span-tree.c',
  'trace-set.c',
)
