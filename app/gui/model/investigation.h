/* The diagnosis of a tab's traces, and the way from a finding to its graphs and its requests. It
 * diagnoses all of the input on a worker, once the first scene is there and whenever the requests
 * change. Unless the user has chosen or done something by then, it moves on to the first finding.
 *
 * Properties, each with a getter below: "diagnosis", "working", "calm" and "chosen". */

#pragma once

#include "diagnosis/diagnosis.h"
#include "gui/model/view-state.h"

#define TF_TYPE_INVESTIGATION (tf_investigation_get_type ())
G_DECLARE_FINAL_TYPE (TfInvestigation, tf_investigation, TF, INVESTIGATION, GObject)

/* Call it right after making @state, with the same @initial view. */
TfInvestigation *tf_investigation_new (TfViewState *state, TfInitialView initial);

/* Stops all work for good. */
void tf_investigation_close (TfInvestigation *self);

TfViewState *tf_investigation_get_state (TfInvestigation *self);

/* NULL while there is none yet, and for a profile without requests. While the input grows, it may
 * be of an earlier snapshot. */
TfDiagnosis *tf_investigation_get_diagnosis (TfInvestigation *self);

bool tf_investigation_is_working (TfInvestigation *self);

/* Whether there is no finding, or none yet. */
bool tf_investigation_is_calm (TfInvestigation *self);

/* The finding whose requests the view shows, or TF_NONE. */
uint32_t tf_investigation_get_chosen (TfInvestigation *self);

/* Compares the slow requests of a finding with typical ones, and reveals its frame. */
void tf_investigation_show_finding (TfInvestigation *self, uint32_t index);

/* Shows the waterfall of a typical one of them, and reveals the span that is to blame. */
void tf_investigation_show_example (TfInvestigation *self, uint32_t index);
