engine_sources += files(
  'processes.c',
  'record-jvm.c',
  'record-perf.c',
  'record.c',
  'recorder.c',
  'tool.c',
)
