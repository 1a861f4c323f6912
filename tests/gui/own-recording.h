#pragma once

#include "import/input.h"

/* A perf.data of the running program, whose samples are in functions of the engine. So unlike a
 * stored file, it has a binary with machine code. */
TfInput *make_own_recording (void);
