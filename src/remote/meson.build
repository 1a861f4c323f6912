engine_sources += files(
  'fetch.c',
  'http.c',
  'jaeger-api.c',
  'jaeger-search.c',
)
