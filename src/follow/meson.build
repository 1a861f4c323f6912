engine_sources += files(
  'archive.c',
  'follow.c',
  'followed-file.c',
  'follower.c',
  'growing-file.c',
  'retention.c',
  'settling.c',
  'watched-path.c',
)
