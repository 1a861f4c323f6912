/* What the templates and headers of a build cost, from the traces of `clang -ftime-trace`. Shared
 * by reference. */

#pragma once

#include "query/view.h"

typedef enum {
  TF_COST_TEMPLATE, /* with its arguments stripped */
  TF_COST_INSTANTIATION,
  TF_COST_HEADER,
  TF_N_COST_KINDS,
} TfCostKind;

typedef enum {
  TF_COSTS_BY_NAME,
  TF_COSTS_BY_COUNT,
  TF_COSTS_BY_SELF,
  TF_COSTS_BY_TOTAL,
} TfCostOrder;

typedef struct {
  const char *name;
  int64_t count;
  int64_t self; /* without other instantiations, or other headers, inside it */
  int64_t total;
  uint32_t template;         /* of an instantiation */
  uint32_t n_instantiations; /* of a template */
} TfCost;

typedef struct {
  TfView *view;
  int64_t total; /* of all that is chosen, whether it counts towards a cost or not */
  TF_VECTOR (TfCost) costs[TF_N_COST_KINDS];
  TfNames names[TF_N_COST_KINDS];
} TfTemplates;

/* Whether any of its spans is chosen. */
static inline bool
tf_cost_is_present (const TfCost *cost)
{
  return cost->count > 0 || cost->total > 0;
}

/* Whether any of them is clang at work on a template or a header. */
bool tf_functions_have_templates (const TfFunctions *functions);

/* Of the view's other side, on the scale of its weights. The shape options do not apply. */
TfTemplates *tf_templates_new (TfView *view);
TfTemplates *tf_templates_ref (TfTemplates *templates);
void tf_templates_unref (TfTemplates *templates);

/* The indices of the costs of one kind that are present; by name ascending, or else
 * descending. The caller clears them. */
TfIds tf_templates_sort (const TfTemplates *templates, TfCostKind kind, TfCostOrder order);

/* What @function instantiates or includes, as @kind names it; empty if nothing. It may use @buffer.
 */
TfText tf_function_get_cost_name (const TfFunction *function, TfCostKind kind, GString *buffer);

/* A count as it is shown: with --mean, for each unit. */
TfNumberText tf_templates_format_count (const TfTemplates *templates, int64_t count);
double tf_templates_get_count (const TfTemplates *templates, int64_t count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfTemplates, tf_templates_unref)
