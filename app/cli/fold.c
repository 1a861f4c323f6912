#include "command.h"

#include "export/folded.h"
#include "export/stacks.h"

static bool
run (TfView *view, GError **error)
{
  if (!tf_export_check_stacks (view, error))
    return false;
  tf_export_folded (stdout, view->shape, &view->other.weights, 1);
  return true;
}

const TfCommand tf_command_fold = {
  .name = "fold",
  .summary = N_ ("Print folded stacks: one line for each stack, with its weight"),
  .purpose = TF_PURPOSE_LIST,
  .run = run,
};
