/* Colours, as 0xRRGGBB in sRGB. */

#pragma once

#include <cairo.h>
#include <stdint.h>

typedef uint32_t TfColor;

#define TF_COLOR_WHITE 0xffffffU
#define TF_COLOR_BLACK 0x000000U

/* What stands for the sides A and B of a comparison. */
#define TF_COLOR_BASE_SIDE 0x3584e4U
#define TF_COLOR_OTHER_SIDE 0xed333bU
#define TF_COLOR_CALM_SIDE 0x9a74d2U /* B, where nothing is wrong */

/* In OKLCH, equal steps look equal, so colours of any hue can be kept equally calm. */
TfColor tf_color_from_oklch (double lightness, double chroma, double hue_degrees);

/* Goes @amount, from 0 to 1, of the way from @from to @to. */
TfColor tf_color_mix (TfColor from, TfColor to, double amount);

/* The contrast ratio of WCAG, from 1 to 21. */
double tf_color_get_contrast (TfColor a, TfColor b);

/* Returns a colour for text on @fill with a contrast of at least 4.5. */
TfColor tf_color_choose_ink (TfColor fill);

/* Channel 0 is red, 1 green and 2 blue; from 0 to 1. */
static inline double
tf_color_get_channel (TfColor color, unsigned channel)
{
  return (double) (color >> (16 - 8 * channel) & 0xff) / 255;
}

static inline void
tf_color_set_source (cairo_t *cr, TfColor color)
{
  cairo_set_source_rgb (cr, tf_color_get_channel (color, 0), tf_color_get_channel (color, 1),
                        tf_color_get_channel (color, 2));
}
