/* The frames that stand for no function, but for what a thread did off the processor. */

#pragma once

#include "model/functions.h"

#define TF_FRAME_WAITING "[waiting]"
#define TF_FRAME_RUNNABLE "[runnable]"
#define TF_FRAME_WAKER_PREFIX "[woken by "

static inline bool
tf_function_is_waiting (const TfFunction *function)
{
  return tf_text_equal (function->name, TF_TEXT (TF_FRAME_WAITING));
}

static inline bool
tf_function_is_runnable (const TfFunction *function)
{
  return tf_text_equal (function->name, TF_TEXT (TF_FRAME_RUNNABLE));
}

static inline bool
tf_function_names_waker (const TfFunction *function)
{
  return tf_text_has_prefix (function->name, TF_TEXT (TF_FRAME_WAKER_PREFIX));
}
