export_resources = gnome.compile_resources('resources', 'resources.gresource.xml',
  c_name: 'tf_export',
)

engine_sources += files(
  'cairo-picture.c',
  'callgrind.c',
  'csv.c',
  'explanation.c',
  'export.c',
  'folded.c',
  'html.c',
  'jaeger.c',
  'markup.c',
  'poster.c',
  'pprof.c',
  'report.c',
  'snapshot.c',
  'speedscope.c',
  'stacks.c',
  'svg-boxes.c',
  'svg.c',
  'text-table.c',
)
