/* Defines the probes of one recording in the kernel. A definition does nothing by itself: only the
 * processes that perf records pass through a probe, and only while perf runs. But it outlives
 * whoever made it, so a process of its own removes it when Tailfire is done, or has died. */

#pragma once

#include "record/probe-sites.h"

typedef struct TfProbes TfProbes;

bool tf_probes_are_allowed (void);

TfProbes *tf_probes_new (const TfProbeSites *sites, GError **error);

/* Adds the options that make perf record them. */
void tf_probes_add_arguments (const TfProbes *probes, GStrvBuilder *builder);

/* Call it once perf has ended. It returns when they are gone. */
void tf_probes_free (TfProbes *probes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfProbes, tf_probes_free)
