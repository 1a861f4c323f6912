/* The option --fail-above of diff and explain, which lets a regression fail a build. */

#pragma once

#include "analysis/noise.h"

extern char *tf_gate_text;
extern gboolean tf_gate_needs_certainty;

#define TF_GATE_ENTRY                                                                           \
  {                                                                                             \
    "fail-above", 0, 0, G_OPTION_ARG_STRING, &tf_gate_text,                                     \
        N_ ("Exit with status 3 if the other side has grown by more than this"), N_ ("PERCENT") \
  }

#define TF_GATE_NOISE_ENTRY                                                        \
  {                                                                                \
    "beyond-noise", 0, 0, G_OPTION_ARG_NONE, &tf_gate_needs_certainty,             \
        N_ ("With --fail-above, fail only if the growth is also more than chance") \
  }

bool tf_gate_prepare (GError **error);

/* Fails with TF_ERROR_GROWTH. @known_noise is that of @view, or NULL. */
bool tf_gate_check (TfView *view, TfNoise *known_noise, GError **error);
