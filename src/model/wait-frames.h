/* The frames that stand for no function, but for the state that a thread was in. */

#pragma once

#include "model/functions.h"

#define TF_FRAME_RUNNING "[running]"
#define TF_FRAME_NOT_FOLLOWED "[not followed]"
#define TF_FRAME_COLLECTOR_PAUSE "[collector pause]"
#define TF_FRAME_WAITING "[waiting]"
#define TF_FRAME_RUNNABLE "[runnable]"
#define TF_FRAME_WAKER_PREFIX "[woken by "
#define TF_FRAME_WOKEN_BY_INTERRUPT TF_FRAME_WAKER_PREFIX "an interrupt]"
#define TF_FRAME_WOKEN_BY_COLLECTOR TF_FRAME_WAKER_PREFIX "the collector]"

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
