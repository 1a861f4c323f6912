engine_sources += files(
  'address-space.c',
  'binary.c',
  'demangle.c',
  'elf-file.c',
  'finder.c',
  'lines.c',
  'source.c',
  'table.c',
  'unwinder.c',
)
