/* Which metric --metric means, and what to say if it has no weight. */

#include "query/selection-private.h"

#include "import/formats/perf/naming.h"
#include "model/quantity.h"

static char *
qualify_metric (const TfMetric *metric)
{
  return g_strdup_printf ("%s/%s", metric->name, metric->unit->name);
}

char *
tf_metric_get_selector (const TfRecording *recording, uint32_t metric)
{
  const TfMetric *metrics = recording->metrics.items;

  for (uint32_t i = 0; i < recording->metrics.length; i++)
    if (i != metric && metrics[i].name == metrics[metric].name)
      return qualify_metric (&metrics[metric]);
  return g_strdup (metrics[metric].name);
}

static uint32_t
find_metric_called (const TfRecording *recording, const char *name)
{
  for (uint32_t i = 0; i < recording->metrics.length; i++)
    {
      g_autofree char *qualified = qualify_metric (&recording->metrics.items[i]);

      if (g_str_equal (recording->metrics.items[i].name, name) || g_str_equal (qualified, name))
        return i;
    }
  return TF_NONE;
}

/* An event of perf may be spelled as perf does. Release 0.1.0 called its metric so, and took any
 * such event and waits off the CPU for counts. */
static uint32_t
find_perf_event (const TfRecording *recording, const char *spelling)
{
  TfText event = tf_text (spelling);
  g_autofree char *name = NULL;

  if (g_str_has_suffix (spelling, "//count") || g_str_equal (spelling, TF_PERF_OFF_CPU "/count"))
    event = tf_text_drop (event, strlen ("/count"));
  name = tf_perf_name_metric (event);
  return find_metric_called (recording, name);
}

static char *
list_metrics (const TfRecording *recording, bool needs_weight)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (size_t i = 0; i < recording->metrics.length; i++)
    if (!needs_weight || recording->metrics.items[i].total > 0)
      g_ptr_array_add (names, (void *) recording->metrics.items[i].name);
  return tf_format_list (names);
}

bool
tf_selection_find_metric (const TfRecording *recording, const char *name, uint32_t *metric,
                          GError **error)
{
  g_autofree char *list = NULL;

  *metric = name != NULL ? find_metric_called (recording, name) : recording->default_metric;
  if (*metric == TF_NONE && name != NULL)
    *metric = find_perf_event (recording, name);
  if (*metric != TF_NONE)
    return true;

  list = list_metrics (recording, false);
  return tf_fail (error, TF_ERROR_SELECTION,
                  _ ("--metric: there is no metric “%s”; the input has %s"), name, list);
}

char *
tf_selection_explain_weightless (const TfRecording *recording, uint32_t metric)
{
  const char *name = recording->metrics.items[metric].name;
  g_autofree char *others = list_metrics (recording, true);

  if (others[0] == '\0' || recording->metrics.items[metric].total > 0)
    return g_strdup_printf (_ ("--metric: every chosen sample weighs 0 in “%s”"), name);
  return g_strdup_printf (
      _ ("--metric: every chosen sample weighs 0 in “%s”; there is weight in %s"), name, others);
}

char *
tf_selection_name_weightless_files (const TfSelection *selection, const TfRecording *recording)
{
  enum {
    HAS_THIS = 1 << 0,
    HAS_OTHER = 1 << 1
  };
  g_autofree uint8_t *found = g_new0 (uint8_t, recording->files.length + 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = selection->extent.first_sample; i < selection->extent.end_sample; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      found[sample->file] |= tf_recording_weigh (recording, sample, selection->metric,
                                                 &(int64_t){ 0 })
                                 ? HAS_THIS
                                 : HAS_OTHER;
    }
  for (size_t i = 0; i < recording->files.length; i++)
    if (found[i] == HAS_OTHER)
      g_ptr_array_add (names, (void *) recording->files.items[i].name);
  if (names->len == 0)
    return NULL;

  list = tf_format_list (names);
  /* Translators: the name of a metric, and a list of files. */
  return g_strdup_printf (_ ("left out for lack of the metric “%s”: %s"),
                          recording->metrics.items[selection->metric].name, list);
}
