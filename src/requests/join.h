/* Finds the span that each sample of a recording was taken in: by an id that it carries, or else by
 * its thread and its wall time. docs/joining.md has the rules. */

#pragma once

#include "options/query.h"
#include "requests/join-report.h"

typedef struct {
  TfPlacements placements; /* by span, and then by time */
  uint32_t *starts;        /* in those, for each span; one more marks the end */
  TfJoinReport report;
} TfJoin;

/* The stacks are those of @recording, with their wakers if @query asks for them. */
TfJoin *tf_join_new (const TfRecording *recording, const TfQuery *query);
void tf_join_free (TfJoin *join);

/* Whether there is anything to try. */
static inline bool
tf_recording_can_join (const TfRecording *recording)
{
  return recording->spans.length > 0 && recording->samples.length > 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfJoin, tf_join_free)
