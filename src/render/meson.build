engine_sources += files(
  'arrangement.c',
  'chart-layout.c',
  'chart-painter.c',
  'color.c',
  'labels.c',
  'layout.c',
  'painter.c',
  'palette.c',
  'ruler.c',
  'scene.c',
  'short-name.c',
)
