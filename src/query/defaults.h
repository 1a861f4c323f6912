/* Fills in the options that the user left out. What makes sense depends on the input and on what is
 * being asked, and is decided here for both programs. Defaults are added as ordinary options, so a
 * command that the window copies gives the same view in a terminal. */

#pragma once

#include "options/options.h"

/* What the view is for. */
typedef enum {
  TF_PURPOSE_DESCRIBE, /* telling what the input holds, which takes no defaults */
  TF_PURPOSE_LIST,     /* listing the stacks or functions of one side */
  TF_PURPOSE_EXPORT,   /* writing a picture or stacks, of one side or of two */
  TF_PURPOSE_EXPLAIN,  /* saying why one side is slower than the other */
  TF_PURPOSE_GATE,     /* the same, and failing if it has grown */
  TF_PURPOSE_DIAGNOSE, /* finding what is wrong, in sides that are chosen from the data */
  TF_PURPOSE_EXPLORE,  /* showing it in the window; apply these after each change of a side */
} TfPurpose;

void tf_defaults_apply (TfOptions *options, const TfRecording *input, TfPurpose purpose);

/* What the user asked to see first in the window. */
typedef enum {
  TF_FIRST_VIEW_AUTOMATIC,
  TF_FIRST_VIEW_ONE_SIDE,
  TF_FIRST_VIEW_COMPARISON,
} TfFirstView;

/* For an input that has just been opened in the window. This merges ids and chooses a comparison,
 * which the user may take back, and includes the defaults of TF_PURPOSE_EXPLORE. */
void tf_defaults_apply_on_opening (TfOptions *options, const TfRecording *input,
                                   TfFirstView first_view);

/* The same for when the user has just chosen a base input there. */
void tf_defaults_apply_on_new_base (TfOptions *options, const TfRecording *input);
