/* Writes commands for people to paste into a POSIX shell. */

#pragma once

#include <glib.h>

/* Appends a space, unless @command is empty, and @word, quoted if it needs to be. */
void tf_shell_append_word (GString *command, const char *word);

/* The same for the name of an input, which must not pass for an option. */
void tf_shell_append_input (GString *command, const char *input);

/* The same for `--NAME=VALUE`, which no value can turn into another option. */
void tf_shell_append_option (GString *command, const char *name, const char *value);
