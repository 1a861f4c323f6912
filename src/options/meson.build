engine_sources += files(
  'band.c',
  'comparison.c',
  'condition.c',
  'options-parse.c',
  'options-table.c',
  'options.c',
  'query.c',
  'unit-rule.c',
  'values.c',
)
