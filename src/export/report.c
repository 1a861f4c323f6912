#include "export/report.h"

#include "diagnosis/opening.h"
#include "query/defaults.h"

static bool
has_requests (const TfView *view)
{
  TfUnitKind kind = view->other.ranking->rule.kind;

  if (view->profile->traces != NULL)
    return kind == TF_UNIT_REQUEST;
  return tf_view_can_be_diagnosed (view) && (kind == TF_UNIT_CALL || !view->query->has_unit);
}

/* Filters alone, such as an endpoint, only say where to look for a finding. */
static bool
chooses_sides (const TfOptions *options)
{
  static const TfOption choosing[] = { TF_OPTION_PERCENTILE, TF_OPTION_ONLY,
                                       TF_OPTION_BASE,       TF_OPTION_BASE_WHERE,
                                       TF_OPTION_BASE_TIME,  TF_OPTION_BASE_METRIC };

  for (size_t i = 0; i < G_N_ELEMENTS (choosing); i++)
    if (tf_options_has (options, choosing[i], NULL))
      return true;
  return false;
}

static TfView *
make_view (const TfView *view, const TfOptions *options, GError **error)
{
  return tf_view_new (view->profile->input, view->profile->base_input, options, view, NULL, error);
}

static bool
follow_first_finding (TfReport *report, const TfView *view, TfOptions *options, GError **error)
{
  g_autoptr (TfView) merged = NULL;
  g_autoptr (TfOptions) opening = NULL;

  tf_defaults_apply (options, view->profile->input, TF_PURPOSE_DIAGNOSE);
  merged = make_view (view, options, error);
  report->diagnosis = merged != NULL ? tf_diagnosis_new (merged, NULL, error) : NULL;
  if (report->diagnosis == NULL)
    return false;

  opening = tf_diagnosis_choose_opening (report->diagnosis);
  if (!view->query->shows_wakers)
    tf_options_remove (options, TF_OPTION_WAKERS, NULL);
  tf_options_adopt_sides (options, opening);
  return true;
}

bool
tf_report_fill (TfReport *report, TfView *view, GError **error)
{
  g_autoptr (TfOptions) options = tf_options_copy (view->options);

  if (has_requests (view) && !chooses_sides (options))
    {
      if (!follow_first_finding (report, view, options, error))
        return false;
    }
  else if (has_requests (view))
    {
      report->diagnosis = tf_diagnosis_new_for_inputs (view, NULL, error);
      if (report->diagnosis == NULL)
        return false;
    }

  tf_defaults_apply (options, view->profile->input, TF_PURPOSE_EXPLORE);
  report->view =
      make_view (report->diagnosis != NULL ? tf_diagnosis_get_asked_view (report->diagnosis) : view,
                 options, error);
  return report->view != NULL;
}

void
tf_report_clear (TfReport *report)
{
  g_clear_pointer (&report->diagnosis, tf_diagnosis_unref);
  g_clear_pointer (&report->view, tf_view_unref);
}
