/* The colours of boxes. A function has the same colour in every file and every run. */

#pragma once

#include "analysis/difference.h"
#include "query/code-kind.h"
#include "render/color.h"

typedef enum {
  TF_SCHEME_NAME,
  TF_SCHEME_MODULE,
  TF_SCHEME_KIND,
} TfScheme;

typedef struct {
  TfScheme scheme;
  bool is_dark;
  bool is_high_contrast;
  bool shows_change; /* in a comparison, colour by the change and not by the scheme */
} TfStyle;

/* What is new or gone shows by pattern, for those who cannot tell the colours apart. */
typedef enum {
  TF_STRIPES_NONE,
  TF_STRIPES_RISING,
  TF_STRIPES_FALLING,
} TfStripes;

typedef struct {
  TfColor fill;
  TfColor ink;
  TfStripes stripes;
  TfColor stripe_fill;
} TfSwatch;

typedef struct {
  const char *label; /* translated */
  TfSwatch swatch;
} TfLegendItem;

#define TF_N_LEGEND_ITEMS 6

#define TF_PALETTE_HUES 24
#define TF_PALETTE_TONES 4
#define TF_PALETTE_CHANGES 20 /* each way */

typedef struct {
  TfStyle style;
  TfColor background;
  TfColor run;
  TfColor mark;
  TfSwatch root;
  TfSwatch waiting;
  TfSwatch runnable;
  TfSwatch waker;
  TfSwatch kernel[TF_PALETTE_TONES];
  TfSwatch system[TF_PALETTE_TONES];
  TfSwatch unknown[TF_PALETTE_TONES];
  TfSwatch swatches[TF_PALETTE_HUES][TF_PALETTE_TONES];
  TfSwatch changes[2 * TF_PALETTE_CHANGES + 1];
  TfSwatch calm_gains[TF_PALETTE_CHANGES + 1];
} TfPalette;

/* Its name in options and settings. */
const char *tf_scheme_get_name (TfScheme scheme);
bool tf_scheme_parse (const char *name, TfScheme *scheme, GError **error);

void tf_palette_init (TfPalette *palette, TfStyle style);
TfSwatch tf_palette_get_swatch (const TfPalette *palette, const TfFunction *function);

/* The services of one request are told apart by number, since their names may hash alike. */
TfSwatch tf_palette_get_service_swatch (const TfPalette *palette, uint32_t service);

/* For text and lines on the background. @strength is from 0 to 1. */
TfColor tf_palette_get_ink (const TfPalette *palette, double strength);

/* For a comparison. @plain is the frame's swatch outside of one. */
TfSwatch tf_palette_show_change (const TfPalette *palette, TfSwatch plain, TfFrameChange change);

/* Explains the colours of a comparison. */
TfLegendItem tf_palette_get_legend_item (const TfPalette *palette, size_t index, bool is_calm);

/* For an ancestor of the zoomed frame, or a frame that a search does not match. */
TfSwatch tf_palette_dim (const TfPalette *palette, TfSwatch swatch);
