engine_sources += files(
  'decoder.c',
  'host.c',
  'json-quick.c',
  'json-scan.c',
  'json.c',
  'output.c',
  'protobuf.c',
  'sandbox.c',
  'stream-ahead.c',
  'stream-decode.c',
  'stream.c',
)
