/* Runs the programs that record. They are the host's, also inside a Flatpak, and get their
 * arguments as a list, never through a shell. They are told to end if the calling thread does. */

#pragma once

#include "base/error.h"

/* For a program that shares the terminal, its input and Ctrl+C with Tailfire. */
#define TF_TOOL_IN_FOREGROUND G_SUBPROCESS_FLAGS_STDIN_INHERIT

/* The number that a program gets its @extra_fd under. */
#define TF_TOOL_EXTRA_FD "3"

/* Takes @extra_fd. All that the program prints goes to @output_fd. Each may be -1. */
GSubprocess *tf_tool_start (const char *const *arguments, GSubprocessFlags flags, int extra_fd,
                            int output_fd, GError **error);

bool tf_tool_is_running (GSubprocess *process);

/* Waits for it for up to @microseconds. Returns whether it has ended. */
bool tf_tool_wait (GSubprocess *process, int64_t microseconds);

/* Returns all that it printed, whatever its exit status, which is in @has_succeeded if that is not
 * NULL. Fails if it is not installed, or takes too long. */
char *tf_tool_run (const char *const *arguments, bool *has_succeeded, GError **error);

/* Sets @error to say that @program failed, with the start of its @output, and returns false. */
bool tf_tool_fail (const char *program, const char *output, GError **error);
