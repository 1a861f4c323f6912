/* The option --fail-above of diff and explain, which lets a regression fail a build. */

#pragma once

#include "query/view.h"

extern char *tf_gate_text;

#define TF_GATE_ENTRY                                                                           \
  {                                                                                             \
    "fail-above", 0, 0, G_OPTION_ARG_STRING, &tf_gate_text,                                     \
        N_ ("Exit with status 3 if the other side has grown by more than this"), N_ ("PERCENT") \
  }

bool tf_gate_prepare (GError **error);

/* Fails with TF_ERROR_GROWTH. */
bool tf_gate_check (const TfView *view, GError **error);
