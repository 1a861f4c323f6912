engine_sources += files(
  'attribute-census.c',
  'attribute-table.c',
  'heat-map.c',
  'request-facts.c',
  'request-search.c',
  'span-facts.c',
  'unit-list.c',
)
