engine_sources += files(
  'binary.c',
  'demangle.c',
  'elf-file.c',
  'finder.c',
  'lines.c',
  'source.c',
  'space.c',
  'table.c',
  'unwinder.c',
)
