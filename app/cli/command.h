/* What a command of tailfire-cli provides, and the work that they all share. */

#pragma once

#include "messages.h"
#include "query/defaults.h"
#include "query/view.h"

#include <stdatomic.h>
#include <stdio.h>

typedef enum {
  TF_EXIT_DONE = 0,
  TF_EXIT_UNUSABLE = 1, /* the input, the selection or the output */
  TF_EXIT_WRONG_CALL = 2,
  TF_EXIT_GROWN = 3,
} TfExitStatus;

typedef struct {
  TfOptions *options;
  GPtrArray *inputs; /* the arguments, as strings */
  TfPurpose purpose;
} TfCommandLine;

typedef struct {
  const char *name;
  const char *summary;         /* to be translated */
  const GOptionEntry *entries; /* its own options, or NULL */
  TfPurpose purpose;           /* which defaults its options get */

  /* Optional. Checks the call before anything is read, and may change it. */
  bool (*prepare) (TfCommandLine *call, GError **error);

  /* Optional. Checks the options once they have their defaults, which depend on the input. */
  bool (*check) (const TfOptions *options, GError **error);

  bool (*run) (TfView *view, GError **error);

  /* Optional. Whether it only writes files, so that it can run again while its input grows. */
  bool (*writes_files) (void);

  /* Instead of all the above, for a command that makes a profile and reads none. It gets the
   * arguments that are no options. */
  const char *operands; /* to be translated; or NULL */
  bool (*make) (char **operands, TfWarnings *warnings, GError **error);
} TfCommand;

/* @arguments start with the command's name. */
TfExitStatus tf_command_execute (const TfCommand *command, char **arguments);

/* Prints @error, and returns the status that it calls for. */
TfExitStatus tf_command_fail (const GError *error, const char *command_name);

/* From now on, Ctrl+C and its like only set @flag. A second one ends the program if @is_impatient.
 */
void tf_command_catch_interruption (atomic_bool *flag, bool is_impatient);

/* Checks the values of --sort and --limit, which may be NULL, and sets @limit if one is given. */
bool tf_command_check_listing (const char *order, const char *orders, const char *limit_text,
                               uint32_t *limit, GError **error);
