engine_sources += files(
  'output-tail.c',
  'probe-sites.c',
  'probes.c',
  'processes.c',
  'record-calls.c',
  'record-jvm.c',
  'record-perf.c',
  'record.c',
  'recorder.c',
  'tool.c',
)
