/* What a command of tailfire-cli provides, and the work that they all share. */

#pragma once

#include "query/view.h"

#include <stdio.h>

typedef enum {
  TF_EXIT_DONE = 0,
  TF_EXIT_UNUSABLE = 1, /* the input, the selection or the output */
  TF_EXIT_WRONG_CALL = 2,
} TfExitStatus;

typedef struct {
  const char *name;
  const char *summary;         /* to be translated */
  const GOptionEntry *entries; /* its own options, or NULL */

  /* Optional. Checks those options before anything is read. */
  bool (*prepare) (TfOptions *options, GError **error);
  bool (*run) (TfView *view, GError **error);
} TfCommand;

extern const TfCommand tf_command_fold;
extern const TfCommand tf_command_info;
extern const TfCommand tf_command_top;

/* @arguments start with the command's name. */
TfExitStatus tf_command_execute (const TfCommand *command, char **arguments);

/* Prints @error, and returns the status that it calls for. */
TfExitStatus tf_command_report (const GError *error, const char *command_name);
