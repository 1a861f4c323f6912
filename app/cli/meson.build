cli_sources = files(
  'command.c',
  'diagnose.c',
  'diff.c',
  'explain.c',
  'export.c',
  'fetch.c',
  'fold.c',
  'gate.c',
  'info-traces.c',
  'info.c',
  'load.c',
  'main.c',
  'messages.c',
  'meter.c',
  'print.c',
  'record.c',
  'report.c',
  'templates.c',
  'top.c',
  'traces-json.c',
)

cli = executable('tailfire-cli', cli_sources, dependencies: engine, install: true)
