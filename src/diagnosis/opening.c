#include "diagnosis/opening.h"

#include "diagnosis/call-traces.h"
#include "diagnosis/finding-options.h"
#include "query/defaults.h"

/* The options that decide which requests the sides have. */
static const TfOption side_options[] = {
  TF_OPTION_ENDPOINT,  TF_OPTION_WHERE,      TF_OPTION_BASE_WHERE, TF_OPTION_TIME,
  TF_OPTION_BASE_TIME, TF_OPTION_PERCENTILE, TF_OPTION_BASE,       TF_OPTION_UNIT,
};

TfDiagnosis *
tf_diagnosis_new_for_inputs (const TfView *view, GCancellable *cancellable, GError **error)
{
  const TfProfile *profile = view->profile;
  g_autoptr (TfOptions) options = tf_options_new ();
  g_autoptr (TfView) whole = NULL;

  tf_options_replace (options, view->options, TF_STAGE_INPUT | TF_STAGE_ROOT);
  if (profile->base_input != NULL && tf_options_has (view->options, TF_OPTION_SWAP, NULL))
    tf_options_add (options, TF_OPTION_SWAP, "", NULL);

  if (profile->is_joined || profile->traces == NULL)
    tf_defaults_apply (options, profile->input, TF_PURPOSE_DIAGNOSE);

  whole = tf_view_new (profile->input, profile->base_input, options, view, cancellable, error);
  return whole != NULL ? tf_diagnosis_new (whole, cancellable, error) : NULL;
}

TfOptions *
tf_diagnosis_choose_opening (const TfDiagnosis *diagnosis)
{
  TfOptions *options;
  uint32_t endpoint;

  if (diagnosis->findings.length > 0)
    return tf_options_copy (diagnosis->findings.items[0].options);
  if (diagnosis->endpoints.length == 0)
    return tf_options_copy (tf_diagnosis_get_asked_view (diagnosis)->options);

  endpoint = diagnosis->tails.length > 0 ? diagnosis->tails.items[0].endpoint
                                         : diagnosis->endpoints.items[0].endpoint;
  options = tf_options_new_for_endpoint (diagnosis->view, endpoint);
  tf_options_remove (options, TF_OPTION_WAKERS, NULL);
  if (diagnosis->calls != NULL)
    tf_options_convert_to_calls (options, diagnosis->view, diagnosis->calls, endpoint);
  if (!tf_diagnosis_has_base (diagnosis) && diagnosis->endpoints.items[0].n_requests > 1)
    tf_options_compare_tail (options);
  return options;
}

void
tf_options_adopt_sides (TfOptions *options, const TfOptions *chosen)
{
  tf_options_replace (options, chosen, TF_STAGE_SELECTION | TF_STAGE_UNIT | TF_STAGE_BAND);
  if (tf_options_has (chosen, TF_OPTION_WAKERS, NULL))
    tf_options_add (options, TF_OPTION_WAKERS, "", NULL);
}

bool
tf_options_have_sides (const TfOptions *options, const TfOptions *chosen)
{
  for (size_t i = 0; i < G_N_ELEMENTS (side_options); i++)
    if (!g_strv_equal (tf_options_get_all (options, side_options[i]),
                       tf_options_get_all (chosen, side_options[i])))
      return false;
  return true;
}

bool
tf_options_choose_requests (const TfOptions *options)
{
  g_autoptr (TfOptions) none = tf_options_new ();

  return !tf_options_have_sides (options, none) || tf_options_has (options, TF_OPTION_ONLY, NULL);
}
