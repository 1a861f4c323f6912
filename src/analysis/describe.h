/* Bands, sides, frames and causes in words, for the window, the command line and pictures alike.
 * Each function returns plain, translated text, which the caller frees unless it is const. */

#pragma once

#include "analysis/circumstances.h"
#include "analysis/timeline.h"

/* "Requests" */
const char *tf_unit_kind_get_title (TfUnitKind kind);

/* "jaeger, otlp" */
char *tf_describe_formats (const TfRecording *recording);

/* "0.1–0.25 s" */
char *tf_describe_time (TfTimeRange range);

/* A trace's id, a file's name, or when a slice or call is. */
char *tf_describe_unit (const TfView *view, const TfRanking *ranking, size_t rank);

/* "Beyond P99 · slowest 1%"; across inputs, with the input's name. */
char *tf_describe_side (const TfView *view, const TfSide *side);

/* "160 requests · mean 701 ms" */
char *tf_describe_side_size (const TfView *view, const TfSide *side);

/* What a reader should know of the side: that it was widened, or has very few units; or NULL. */
char *tf_describe_side_caveat (const TfView *view, const TfSide *side);

/* The name of a node, which for the root is "All". */
const char *tf_describe_node (const TfView *view, uint32_t node);

/* What is said of the frame under the pointer. The caller clears it. */
typedef struct {
  const char *name;
  const char *origin; /* its module, or else its source file; empty if neither is known */
  char *amounts;
} TfCaption;

/* The amounts are those of tf_describe_weights(). */
TfCaption tf_describe_frame (const TfView *view, uint32_t node, const char *separator);

/* "Lasts 12.3 ms", @separator, "1.204–1.2163 s" */
TfCaption tf_describe_block (const TfTimeline *timeline, uint32_t block, const char *separator);
/* For a span of a waterfall: "4 ms on the critical path", or why it is not on that. */
char *tf_describe_wait (const TfTimeline *timeline, uint32_t block);

void tf_caption_clear (TfCaption *caption);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfCaption, tf_caption_clear)

/* "Total 126 ms (39.0% of all)", @separator, "Self …". In a comparison, both sides and the change.
 */
char *tf_describe_weights (const TfView *view, uint32_t node, const char *separator);

/* "+2.35 s" */
char *tf_describe_change (const TfView *view, double change);

/* What the sides weigh in all, where scaling or means of slices hide it: a run that does the same
 * work twice as slowly has the same means. NULL if nothing is hidden. */
char *tf_describe_scaling (const TfView *view);

/* If the sides are bands of slices of time: what that means, since they look like requests. Else
 * NULL. */
const char *tf_describe_slices (const TfView *view);

/* How many samples lie beneath the spans, or NULL if none does. It starts with a small letter. */
char *tf_describe_join (const TfView *view);

/* Whether it is only counted in tf_describe_chance(), rather than listed. */
static inline bool
tf_cause_may_be_chance (const TfCause *cause)
{
  return cause->certainty == TF_CHANGE_WITHIN_NOISE;
}

/* "3 more changes may be chance; together they are +12 ms."; or NULL. */
char *tf_describe_chance (const TfView *view, const TfExplanation *explanation);

/* "In all its 14 call paths together, malloc has +120 ms, 80% of the gap." */
char *tf_describe_scattered (const TfView *view, const TfExplanation *explanation,
                             const TfScatteredFunction *function);

/* "called 93 times instead of 2"; or NULL if that has hardly changed, or is unknown. */
char *tf_describe_calls (TfCallCount count);

/* That the sides hold different endpoints, which @change must say. */
char *tf_describe_mix_change (TfMixChange change);

/* The cause's frame, or "Everything else". */
const char *tf_describe_cause_name (const TfView *view, const TfCause *cause);

/* "+2.35 s, 99% of the gap, in 16 of 16 slow requests" */
char *tf_describe_cause (const TfView *view, const TfExplanation *explanation,
                         const TfCause *cause);

/* "under main › serve", with at most the nearest @max_callers; empty if there are none. */
char *tf_describe_callers (const TfView *view, const TfCause *cause, size_t max_callers);
