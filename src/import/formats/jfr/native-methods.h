/* A JVM samples a thread in a native method whether it runs or waits there. */

#pragma once

#include "model/recording.h"

/* Whether @stack ends in a native method that mostly waits, as for the network. */
bool tf_jfr_is_waiting (const TfRecording *recording, uint32_t stack);
