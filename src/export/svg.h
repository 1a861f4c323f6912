/* Writes a flame graph as one SVG file, with real text, tooltips, zoom and search. cairo's own SVG
 * surface would turn the text into outlines. */

#pragma once

#include "render/scene.h"

#include <stdio.h>

typedef struct {
  const char *title;
  int width;
  bool is_icicle;
} TfSvgSettings;

/* A comparison is drawn as one differential graph, with a legend. */
void tf_export_svg (FILE *output, const TfScene *scene, TfSvgSettings settings);
