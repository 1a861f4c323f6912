engine_sources += files(
  'address-space.c',
  'binary.c',
  'demangle.c',
  'elf-file.c',
  'finder.c',
  'instructions.c',
  'lines.c',
  'source.c',
  'table.c',
  'unwind-memo.c',
  'unwind-ranges.c',
  'unwinder.c',
)
