/* The table of a profile's functions. A function is a name and a module. The table owns their
 * texts, which are clean UTF-8 and end in NUL. Zeroed memory is an empty table. */

#pragma once

#include "base/names.h"

typedef struct {
  TfText name;
  TfText module;    /* empty if there is none */
  const char *file; /* its source file, or NULL */
  bool is_inlined;  /* seen inlined at least once */

  /* A trace event is named `NAME DETAIL` if it has a detail. This is where that starts, or 0. */
  uint32_t detail_start;
} TfFunction;

typedef struct {
  TF_VECTOR (TfFunction) list;
  TfIndex index;
  TfNames texts;
} TfFunctions;

uint32_t tf_functions_add (TfFunctions *functions, TfText name, TfText module);
uint32_t tf_functions_find (const TfFunctions *functions, TfText name, TfText module);

/* Adds functions without a module, and is several times faster than doing so one by one: a lookup
 * is three misses of the cache in a row, and here those of many overlap. */
#define TF_MAX_BATCH 32
void tf_functions_add_batch (TfFunctions *functions, const TfText *names, size_t count,
                             uint32_t *ids);

/* Stands for code without a symbol: `[BASENAME]` of @module, or without one, `[unknown]`. */
uint32_t tf_functions_add_unknown (TfFunctions *functions, TfText module);

/* Stands for one function without a symbol: `BASENAME+0xSTART`. */
uint32_t tf_functions_add_nameless (TfFunctions *functions, TfText module, uint64_t start);
bool tf_function_is_nameless (const TfFunction *function);

/* Whether it is of either of those two kinds. */
bool tf_function_is_unknown (const TfFunction *function);

/* Adds a function of another table with all that is known about it. */
uint32_t tf_functions_add_copy (TfFunctions *functions, const TfFunction *function);

/* The first file given for a function stays. */
void tf_functions_set_file (TfFunctions *functions, uint32_t id, TfText file);
void tf_functions_clear (TfFunctions *functions);

/* By name, then by module, bytewise. */
int tf_function_compare (const TfFunction *a, const TfFunction *b);

static inline uint32_t
tf_functions_get_count (const TfFunctions *functions)
{
  return (uint32_t) functions->list.length;
}

static inline const TfFunction *
tf_functions_get (const TfFunctions *functions, uint32_t id)
{
  return &functions->list.items[id];
}

static inline bool
tf_function_is (const TfFunction *function, TfText name, TfText module)
{
  return tf_text_equal (function->name, name) && tf_text_equal (function->module, module);
}

/* The name without any detail. */
static inline TfText
tf_function_get_label (const TfFunction *function)
{
  return function->detail_start > 0 ? (TfText){ function->name.data, function->detail_start - 1 }
                                    : function->name;
}

/* Empty if there is none. */
static inline TfText
tf_function_get_detail (const TfFunction *function)
{
  return tf_text_skip (function->name,
                       function->detail_start > 0 ? function->detail_start : function->name.length);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfFunctions, tf_functions_clear)
