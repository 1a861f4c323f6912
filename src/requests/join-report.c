#include "requests/join-report.h"

#include "base/i18n.h"
#include "model/quantity.h"

static size_t
count_up_to (const TfJoinReport *report, TfFate end)
{
  size_t count = 0;

  for (TfFate fate = 0; fate < end; fate++)
    count += report->counts[fate];
  return count;
}

size_t
tf_join_report_count_all (const TfJoinReport *report)
{
  return count_up_to (report, TF_N_FATES);
}

size_t
tf_join_report_count_placed (const TfJoinReport *report)
{
  return count_up_to (report, TF_FIRST_UNPLACED);
}

static char *
describe_fate (TfFate fate, size_t count)
{
  g_autofree char *number = tf_format_number ((double) count);

  switch (fate)
    {
    case TF_PLACED_BY_ID:
      /* Translators: in this and the following, %s is a number of samples. */
      return g_strdup_printf (_ ("%s by the id of their span"), number);
    case TF_PLACED_BY_THREAD:
      return g_strdup_printf (_ ("%s by thread and time"), number);
    case TF_PLACED_BY_TIME:
      return g_strdup_printf (_ ("%s by time alone"), number);
    case TF_UNPLACED_OUTSIDE:
      return g_strdup_printf (_ ("%s outside any span"), number);
    case TF_UNPLACED_UNKNOWN_SPAN:
      return g_strdup_printf (_ ("%s in spans that the traces lack"), number);
    case TF_UNPLACED_NO_THREAD:
      return g_strdup_printf (_ ("%s on threads that no span names"), number);
    case TF_UNPLACED_AMBIGUOUS:
      return g_strdup_printf (_ ("%s where several requests fit"), number);
    case TF_UNPLACED_NO_CLOCK:
      return g_strdup_printf (_ ("%s without wall time, which --clock-offset can give"), number);
    case TF_UNPLACED_NO_TIME:
      return g_strdup_printf (_ ("%s without a span id or a time"), number);
    default:
      return g_strdup_printf (_ ("%s in a profile of something else than time"), number);
    }
}

static char *
list_fates (const TfJoinReport *report, TfFate first, TfFate end)
{
  GString *list = g_string_new (NULL);

  for (TfFate fate = first; fate < end; fate++)
    if (report->counts[fate] > 0)
      {
        g_autofree char *part = describe_fate (fate, report->counts[fate]);

        g_string_append_printf (list, "%s%s", list->len > 0 ? "; " : "", part);
      }
  return g_string_free (list, FALSE);
}

char *
tf_join_report_describe (const TfJoinReport *report)
{
  g_autofree char *n_placed = tf_format_number ((double) tf_join_report_count_placed (report));
  g_autofree char *n_all = tf_format_number ((double) tf_join_report_count_all (report));
  g_autofree char *placed = list_fates (report, 0, TF_FIRST_UNPLACED);
  g_autofree char *unplaced = list_fates (report, TF_FIRST_UNPLACED, TF_N_FATES);

  if (placed[0] == '\0')
    /* Translators: %s lists numbers of samples with the reasons. */
    return g_strdup_printf (_ ("no sample could be placed in a span (%s)"), unplaced);
  if (unplaced[0] == '\0')
    /* Translators: %s lists numbers of samples, and how they were placed. */
    return g_strdup_printf (_ ("placed every sample in a span (%s)"), placed);
  /* Translators: two numbers, how those samples were placed, and why the others were not. */
  return g_strdup_printf (_ ("placed %s of %s samples in spans (%s), and left out the others (%s)"),
                          n_placed, n_all, placed, unplaced);
}

const char *
tf_fate_get_name (TfFate fate)
{
  static const char *const names[TF_N_FATES] = {
    [TF_PLACED_BY_ID] = "by_id",
    [TF_PLACED_BY_THREAD] = "by_thread",
    [TF_PLACED_BY_TIME] = "by_time",
    [TF_UNPLACED_OUTSIDE] = "outside",
    [TF_UNPLACED_UNKNOWN_SPAN] = "unknown_span",
    [TF_UNPLACED_NO_THREAD] = "no_thread",
    [TF_UNPLACED_AMBIGUOUS] = "ambiguous",
    [TF_UNPLACED_NO_CLOCK] = "no_clock",
    [TF_UNPLACED_NO_TIME] = "no_time",
    [TF_UNPLACED_NO_DURATION] = "no_duration",
  };

  return names[fate];
}
