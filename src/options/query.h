/* A set of options, parsed once into the typed values that the stages of a view work from. It
 * settles what each side of a comparison selects, so no stage has to know about --swap or about
 * which of the base's options fall back on the other side's.
 *
 * A query never changes, and is shared by reference. Its texts point into its options. */

#pragma once

#include "options/band.h"
#include "options/comparison.h"
#include "options/condition.h"
#include "options/unit-rule.h"
#include "options/values.h"

/* Which span each request starts at. Either may be NULL, which matches any. */
typedef struct {
  const char *service;
  const char *operation;
} TfRootQuery;

/* How the critical path of a request is found. */
typedef enum {
  TF_PATH_RULES_DEFAULT,
  TF_PATH_RULES_CRISP, /* exactly those of Uber's CRISP */
} TfPathRules;

/* Which samples a side has. */
typedef struct {
  bool is_of_base_input;
  const char *metric; /* NULL for the input's main one */

  /* Ids, names or globs. Each list ends in NULL, and an empty one has no effect. */
  const char *const *threads;
  const char *const *excluded_threads;
  const char *const *processes;

  const char *const *endpoints;
  TfConditions conditions; /* which must all hold */

  bool has_time;
  TfTimeRange time; /* without one, all of it */
  TfTimeRange gap;  /* what is left out of that; mostly empty */

  /* For messages about what the user gave. */
  const TfOptions *options;
  TfOption time_option;
  TfOption where_option;
} TfSelectionQuery;

typedef struct {
  TfSelectionQuery selection;

  bool has_band;
  TfBand band; /* without one, all units */
  TfOption band_option;
  uint32_t min_units; /* to widen the band to, or 0 */
  const char *only;   /* the name of the one unit to keep, or NULL */
} TfSideQuery;

/* How stacks are rewritten. Zeroed memory leaves them as they are. */
typedef struct {
  bool merges_ids;
  bool strips_templates;
  bool merges_lambdas;
  bool merges_lines;
  bool hides_system_code;
  GPtrArray *hidden_names; /* of GRegex; NULL if there are none */
  GPtrArray *hidden_modules;
  GRegex *focus; /* or NULL */
  bool collapses_recursion;
  bool inverts;
  bool groups_by_process;
  bool groups_by_thread;
  GPtrArray *group_keys; /* of attributes, the outermost first; NULL if there are none */
  uint32_t max_depth;    /* or 0 */
  bool has_min_percent;
  TfDecimal min_percent;
} TfShapeQuery;

typedef struct {
  TfOptions *options;

  TfRootQuery root;
  TfPathRules path_rules;
  bool joins;
  int64_t clock_offset; /* in nanoseconds, for files without wall time; or TF_NO_TIME */
  bool shows_wakers;
  bool has_unit; /* without one, the input decides */
  TfUnitRule unit;
  bool ranks_by_rarity;
  TfShapeQuery shape;

  TfSideQuery other; /* the only side, unless this is a comparison */
  TfSideQuery base;
  bool is_comparison;
  bool compares_selections; /* and not two bands of one selection */
  TfNormalization normalization;
} TfQuery;

/* This cannot fail, because options are checked when they are added. It copies @options. */
TfQuery *tf_query_new (const TfOptions *options);
TfQuery *tf_query_ref (TfQuery *query);
void tf_query_unref (TfQuery *query);

/* Whether it changes any stack. */
bool tf_shape_query_is_set (const TfShapeQuery *shape);

static inline bool
tf_root_query_is_set (TfRootQuery root)
{
  return root.service != NULL || root.operation != NULL;
}

static inline bool
tf_shape_query_groups (const TfShapeQuery *shape)
{
  return shape->groups_by_process || shape->groups_by_thread || shape->group_keys != NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfQuery, tf_query_unref)
