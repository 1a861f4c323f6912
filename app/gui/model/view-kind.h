/* The entries of the view switcher. */

#pragma once

#include "model/recording.h"

typedef enum {
  TF_LOOK_GRAPH,
  TF_LOOK_COMPARE,
  TF_LOOK_CALLERS,
  TF_LOOK_TIMELINE,
  TF_N_LOOKS,
} TfLook;

/* How a document starts. */
typedef struct {
  TfLook look;          /* with TF_N_LOOKS, the input decides */
  const char *function; /* whose callers to show, or NULL */
  const char *example;  /* the name of the example that it is, or NULL */
  bool follows;
  int64_t duration;    /* how many of the last nanoseconds to keep then; 0 for all */
  TfRecording *frozen; /* to show instead of reading anything, or NULL */
} TfStart;

#define TF_START_ANYHOW ((TfStart){ TF_N_LOOKS })

/* Its name in the action win.view and the option --view. */
const char *tf_look_get_name (TfLook look);
bool tf_look_parse (const char *name, TfLook *look, GError **error);
