engine_sources += files(
  'decimal.c',
  'error.c',
  'hash.c',
  'i18n.c',
  'index.c',
  'memory.c',
  'names.c',
  'shell.c',
  'text.c',
  'workers.c',
)
