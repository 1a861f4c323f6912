engine_sources += files(
  'budget.c',
  'facts.c',
  'functions.c',
  'metric.c',
  'quantity.c',
  'recording-merge.c',
  'recording-seal.c',
  'recording.c',
  'samples.c',
  'tree.c',
  'usage.c',
)
