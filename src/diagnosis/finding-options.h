/* Finds the options that make any command, or the window, show the slow requests of a finding
 * against typical ones. */

#pragma once

#include "diagnosis/finding.h"

/* Returns those of @view without the inputs and bands, and with @endpoint if there are others. */
TfOptions *tf_options_new_for_endpoint (const TfView *view, uint32_t endpoint);

/* Adds a band to those, and a condition or a time if that comes closer to the very same requests.
 */
TfOptions *tf_options_new_for_finding (const TfView *view, const TfFinding *finding);
