/* Draws the names on boxes. Shaping text is most of the cost of a picture, so each name is shaped
 * once and elided by dropping glyphs. */

#pragma once

#include "base/text.h"

#include <pango/pangocairo.h>

typedef struct TfLabels TfLabels;

/* Uses the font that @context has now. */
TfLabels *tf_labels_new (PangoContext *context);
void tf_labels_free (TfLabels *labels);

/* The height of a line of text. */
double tf_labels_get_height (const TfLabels *labels);

/* The width of @name with its template arguments collapsed. */
double tf_labels_get_width (TfLabels *labels, TfText name);

/* Draws as much of @name as fits @width, if that is enough to mean anything, in the source of @cr.
 */
void tf_labels_draw (TfLabels *labels, cairo_t *cr, TfText name, double left, double top,
                     double width);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfLabels, tf_labels_free)
