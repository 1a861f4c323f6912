/* Reads the inputs that a command line names, with a progress meter on a terminal. */

#pragma once

#include "options/options.h"

/* Returns a TfInput for each of @arguments. */
GPtrArray *tf_command_make_inputs (const char *const *arguments);

/* Reads @arguments into @input, and the base input of @options into @base. Either may name nothing,
 * and its recording is then NULL. The caller owns the recordings, also after a failure. */
bool tf_command_load (const char *const *arguments, const TfOptions *options, TfRecording **input,
                      TfRecording **base, GError **error);
