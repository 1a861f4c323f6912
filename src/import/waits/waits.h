/* Turns the scheduler's events of a recording into the metrics `wall` and `off-cpu`, and the hits
 * of probes into timed calls. */

#pragma once

#include "import/reader.h"

/* Call it when the reader finishes, after its own metrics are complete. It removes the events, and
 * adds no metric unless some thread made such a call, or was seen to leave a processor and come
 * back. */
void tf_reader_add_waits (TfReader *reader);
