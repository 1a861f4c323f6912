engine_sources += files(
  'ages.c',
  'follow.c',
  'follower.c',
  'log.c',
  'tail.c',
  'watched-path.c',
)
