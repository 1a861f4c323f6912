/* Zipkin's tracers may report one span in several parts, of which some lack the times or the name.
 */

#pragma once

#include "model/recording.h"

/* Makes one span of the parts of each, and drops those that still have no start. Returns how many
 * it has dropped. */
size_t tf_zipkin_join_parts (TfRecording *recording);
