/* The entries of the view switcher. */

#pragma once

#include "base/error.h"

typedef enum {
  TF_LOOK_GRAPH,
  TF_LOOK_COMPARE,
  TF_LOOK_TIMELINE,
  TF_N_LOOKS,
} TfLook;

/* Its name in the action win.view and the option --view. */
const char *tf_look_get_name (TfLook look);
bool tf_look_parse (const char *name, TfLook *look, GError **error);
