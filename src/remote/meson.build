engine_sources += files(
  'download.c',
  'fetch.c',
  'http.c',
  'jaeger-api.c',
  'jaeger-search.c',
  'paging.c',
  'retry.c',
  'trace-page.c',
)
