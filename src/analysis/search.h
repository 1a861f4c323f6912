/* Finds the frames whose name matches what the user typed. Shared by reference. */

#pragma once

#include "analysis/templates.h"
#include "query/children.h"

typedef enum {
  TF_SEARCH_TEXT, /* in any case, unless it has a capital letter */
  TF_SEARCH_REGEX,
  TF_SEARCH_COST, /* the spans that count towards a template or header of exactly this name */
} TfSearchKind;

typedef struct {
  const char *text; /* NULL or empty for no search */
  TfSearchKind kind;
  TfCostKind cost_kind;
} TfSearchTerm;

static inline bool
tf_search_term_is_empty (TfSearchTerm term)
{
  return term.text == NULL || term.text[0] == '\0';
}

static inline bool
tf_search_terms_equal (TfSearchTerm a, TfSearchTerm b)
{
  return a.kind == b.kind && a.cost_kind == b.cost_kind && g_strcmp0 (a.text, b.text) == 0;
}

/* For text or a regular expression. */
GRegex *tf_search_term_compile (TfSearchTerm term, GError **error);

typedef struct {
  bool *is_match; /* for each function */

  TfIds matches;   /* nodes, from left to right and from the root outwards */
  TfIds holders;   /* the positions, ascending, of the nodes with a match at or beneath them */
  TfIds outermost; /* the matches that lie beneath no other */
} TfSearch;

/* Looks only at nodes that have weight. */
TfSearch *tf_search_new (TfSearchTerm term, const TfShape *shape, const TfChildren *children,
                         const TfWeights *weights, GCancellable *cancellable, GError **error);
TfSearch *tf_search_ref (TfSearch *search);
void tf_search_unref (TfSearch *search);

/* The weight of the stacks that have a match, each counted once. */
int64_t tf_search_weigh (const TfSearch *search, const TfWeights *weights);

/* Steps through the functions that match, by the weight of their outermost matches. If @current is
 * not among them, or NULL, that gives the heaviest. NULL if there are none. */
const TfFunction *tf_search_step_function (const TfSearch *search, const TfShape *shape,
                                           const TfWeights *weights, const TfFunction *current,
                                           int step);

/* Returns the first holder at or after @position, or TF_NONE. */
uint32_t tf_search_find_holder (const TfSearch *search, uint32_t position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfSearch, tf_search_unref)
