/* Where a function comes from, as far as its name and module tell. */

#pragma once

#include "model/functions.h"

typedef enum {
  TF_KIND_USER,
  TF_KIND_KERNEL,
  TF_KIND_JIT,
  TF_KIND_INLINED,
  TF_N_KINDS,
} TfKind;

TfKind tf_function_get_kind (const TfFunction *function);

/* Translated. */
const char *tf_kind_get_name (TfKind kind);

/* Whether it belongs to the kernel, a system library, or the runtime or standard library of a
 * language. */
bool tf_function_is_system (const TfFunction *function);
