/* Turns the scheduler's events of a recording into the metrics `wall` and `off-cpu`. */

#pragma once

#include "import/reader.h"

/* Call it when the reader finishes, after its own metrics are complete. It removes the events, and
 * adds no metric unless some thread was seen to leave a processor and come back. */
void tf_reader_add_waits (TfReader *reader);
