/* The comparison to show first for some traces, in the window and on an exported page. */

#pragma once

#include "diagnosis/diagnosis.h"

/* Diagnoses all of the inputs of @view, whatever it selects of them. */
TfDiagnosis *tf_diagnosis_new_for_inputs (const TfView *view, GCancellable *cancellable,
                                          GError **error);

/* Returns the options of the first finding. Without one, they are those of the tail of the endpoint
 * that takes the most time. They lack the inputs. */
TfOptions *tf_diagnosis_choose_opening (const TfDiagnosis *diagnosis);

/* Gives @options the selections and the bands of @chosen. Its inputs, roots and shape stay. */
void tf_options_adopt_sides (TfOptions *options, const TfOptions *chosen);

/* Whether @options show those sides, or one request of them. */
bool tf_options_have_sides (const TfOptions *options, const TfOptions *chosen);

/* Whether they say which requests to show or to compare, beyond naming a base input. */
bool tf_options_choose_requests (const TfOptions *options);
