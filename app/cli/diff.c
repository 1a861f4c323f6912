#include "command.h"

#include "export/folded.h"
#include "export/stacks.h"
#include "gate.h"
#include "options/comparison.h"

static const GOptionEntry entries[] = {
  TF_GATE_ENTRY,
  TF_GATE_NOISE_ENTRY,
  G_OPTION_ENTRY_NULL,
};

/* `diff BASE OTHER` */
static bool
prepare (TfCommandLine *call, GError **error)
{
  if (call->inputs->len == 2 && !tf_options_compare (call->options))
    {
      tf_options_add (call->options, TF_OPTION_BASE_INPUT, call->inputs->pdata[0], NULL);
      g_ptr_array_remove_index (call->inputs, 0);
    }
  return tf_gate_prepare (error);
}

static bool
check (const TfOptions *options, GError **error)
{
  if (!tf_options_compare (options))
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("nothing to compare with; name two inputs, or use --base or --base-input"));
  return true;
}

static bool
run (TfView *view, GError **error)
{
  if (!tf_export_check_stacks (view, error))
    return false;
  tf_export_folded (stdout, view->shape, (TfWeights *[]){ view->base.weights, view->other.weights },
                    2);
  return tf_gate_check (view, NULL, error);
}

const TfCommand tf_command_diff = {
  .name = "diff",
  .summary = N_ ("Print each stack with its weight in the base and in the other side"),
  .entries = entries,
  .purpose = TF_PURPOSE_EXPORT,
  .prepare = prepare,
  .check = check,
  .run = run,
};
