/* Where a function comes from, as far as its name and module tell. */

#pragma once

#include "model/functions.h"

typedef enum {
  TF_CODE_USER,
  TF_CODE_KERNEL,
  TF_CODE_JIT,
  TF_CODE_INLINED,
  TF_N_CODE_KINDS,
} TfCodeKind;

TfCodeKind tf_function_get_code_kind (const TfFunction *function);

/* Translated. */
const char *tf_code_kind_get_name (TfCodeKind kind);

/* Whether it belongs to the kernel, a system library, or the runtime or standard library of a
 * language. */
bool tf_function_is_system (const TfFunction *function);
