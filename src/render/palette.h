/* The colours of boxes. A function has the same colour in every file and every run. */

#pragma once

#include "model/functions.h"
#include "render/color.h"

typedef enum {
  TF_SCHEME_NAME,
  TF_SCHEME_MODULE,
  TF_SCHEME_KIND,
} TfScheme;

typedef enum {
  TF_KIND_USER,
  TF_KIND_KERNEL,
  TF_KIND_JIT,
  TF_KIND_INLINED,
  TF_N_KINDS,
} TfKind;

typedef struct {
  TfScheme scheme;
  bool is_dark;
  bool is_high_contrast;
} TfStyle;

typedef struct {
  TfColor fill;
  TfColor ink;
} TfSwatch;

#define TF_PALETTE_HUES 24
#define TF_PALETTE_TONES 4

typedef struct {
  TfStyle style;
  TfColor background;
  TfColor run;
  TfColor mark;
  TfSwatch root;
  TfSwatch swatches[TF_PALETTE_HUES][TF_PALETTE_TONES];
} TfPalette;

void tf_palette_init (TfPalette *palette, TfStyle style);
TfSwatch tf_palette_get_swatch (const TfPalette *palette, const TfFunction *function);

/* For an ancestor of the zoomed frame, or a frame that a search does not match. */
TfSwatch tf_palette_dim (const TfPalette *palette, TfSwatch swatch);

TfKind tf_function_get_kind (const TfFunction *function);

/* Translated. */
const char *tf_kind_get_name (TfKind kind);
