/* The frames of an SVG picture. There may be hundreds of thousands, so all cores write them, and
 * without printf(). */

#pragma once

#include "export/poster.h"

void tf_svg_write_boxes (FILE *output, const TfPoster *poster, const TfPosterGraph *graph);

/* printf() would use the locale's decimal point. */
TfNumberText tf_svg_format_pixels (double pixels);

/* The value of a `fill` attribute. */
void tf_svg_append_fill (GString *markup, TfSwatch swatch);
