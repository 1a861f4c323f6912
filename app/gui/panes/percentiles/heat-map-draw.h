/* Where the cells of a heat map are in its widget, and how it is drawn. */

#pragma once

#include "browse/heat-map.h"
#include "render/color.h"

#include <gtk/gtk.h>

typedef struct {
  size_t column;
  size_t row;
} TfHeatPlace;

typedef struct {
  const TfHeatMap *map;
  const TfHeatBox *box; /* to outline, or NULL */
  TfColor chosen_color;
} TfHeatPicture;

/* The cell nearest to a point. */
TfHeatPlace tf_heat_map_find_place (GtkWidget *widget, double x, double y);

void tf_heat_map_draw (const TfHeatPicture *picture, GtkWidget *widget, cairo_t *cr);

/* "14:02:11–14:02:30, 40 ms to 310 ms: 12 requests, 3 with errors", for the caller to free. */
char *tf_heat_map_describe (const TfHeatMap *map, TfHeatBox box);
