engine_sources += files(
  'answer.c',
  'batch.c',
  'listening.c',
  'receiver.c',
  'request-head.c',
  'trace-log.c',
)
