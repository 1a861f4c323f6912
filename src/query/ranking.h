/* Ranks a selection's units (requests, files, calls or slices of time) from the smallest to the
 * largest. The samples are stored in that order, so a band is one stretch of them. Shared by
 * reference. */

#pragma once

#include "options/band.h"
#include "query/units.h"

typedef struct {
  int64_t size; /* on the scale of weights: a duration, a rarity, or else the total weight */
  uint32_t id;  /* the index of the request, file or call, or the number of the slice */
  uint32_t first_selected;
} TfUnit;

typedef struct {
  TfUnitRule rule;
  TfSelection *selection;
  size_t n_units;
  TfUnit *units; /* by rank, ties in input order; one more marks the end of the samples */
  TfSelectedSample *selected; /* the selection's own if they are in order already */
  TfCallUnit *calls;          /* by id, if the units are calls */
  TfQuery *query;             /* which owns the rule's text */
} TfRanking;

/* The units are those that @query asks for, or else the input's natural ones. */
TfRanking *tf_ranking_new (const TfRecording *recording, TfSelection *selection, TfQuery *query,
                           GError **error);
TfRanking *tf_ranking_ref (TfRanking *ranking);
void tf_ranking_unref (TfRanking *ranking);

/* The size of the last unit in `P@edge`, or of the first if that is empty. There must be units. */
int64_t tf_ranking_get_percentile (const TfRanking *ranking, uint32_t edge);

/* The same among the units of @range, which is not empty. */
int64_t tf_ranking_get_percentile_within (const TfRanking *ranking, TfRankRange range,
                                          uint32_t edge);

/* How many units are no larger than @size. */
size_t tf_ranking_count_up_to (const TfRanking *ranking, double size);

/* A trace's id, a file's name or the seconds of a slice or call, for the caller to free. */
char *tf_ranking_name_unit (const TfRanking *ranking, const TfRecording *recording, size_t rank);

/* Finds the unit with the name @text, or with the number N, from 1 in input order, if it is `#N`.
 */
bool tf_ranking_find_unit (const TfRanking *ranking, const TfRecording *recording, const char *text,
                           size_t *rank);

/* When a slice or a call is, counted from the first sample. */
TfTimeRange tf_ranking_get_time (const TfRanking *ranking, size_t rank);

static inline const TfSelectedSample *
tf_ranking_get_samples (const TfRanking *ranking, TfRankRange range, size_t *n_selected)
{
  *n_selected = ranking->units[range.end].first_selected -
                ranking->units[range.first].first_selected;
  return *n_selected > 0 ? ranking->selected + ranking->units[range.first].first_selected : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfRanking, tf_ranking_unref)
