#include "import/formats/perf/naming.h"

#include "import/waits/probe-hits.h"

#define EVENT_MODIFIERS "ukhpPHGIDSWebRX"

/* The terms that say how an event is sampled, and not what it counts. */
static const char *const sampling_terms[] = {
  "aux-action", "aux-output", "aux-sample-size", "branch_type",   "call-graph",
  "cpu",        "freq",       "inherit",         "ldlat",         "max-stack",
  "metric-id",  "name",       "no-inherit",      "no-overwrite",  "nr",
  "overwrite",  "percore",    "period",          "ratio-to-prev", "stack-size",
  "time",       NULL,
};

static TfText
strip_modifiers (TfText event)
{
  size_t length = event.length;

  while (length > 0 && strchr (EVENT_MODIFIERS, event.data[length - 1]) != NULL)
    length--;
  if (length > 1 && event.data[length - 1] == ':')
    event.length = length - 1;
  else if (length > 1 && event.data[length - 1] == '/')
    event.length = length;
  return event;
}

/* A processor with two kinds of core has a unit of counters for each. */
static bool
is_unit_of_cores (const char *name)
{
  static const char *const intel[] = { "cpu", "cpu_core", "cpu_atom", "cpu_lowpower", NULL };

  return g_strv_contains (intel, name) || g_str_has_prefix (name, "armv") ||
         g_pattern_match_simple ("apple_*_pmu", name);
}

static void
append_defining_terms (GString *kept, const char *list)
{
  g_auto (GStrv) terms = g_strsplit (list, ",", -1);

  for (size_t i = 0; terms[i] != NULL; i++)
    {
      TfText term = strip_modifiers (tf_text (terms[i]));
      g_autofree char *key = g_strndup (term.data, MIN (strcspn (term.data, "="), term.length));

      if (g_strv_contains (sampling_terms, key))
        continue;
      if (kept->len > 0)
        g_string_append_c (kept, ',');
      g_string_append_len (kept, term.data, (gssize) term.length);
    }
}

/* With slashes, an event is either `EVENT/TERMS/` or `UNIT/EVENT,TERMS/`. */
char *
tf_perf_name_metric (TfText event)
{
  g_autofree char *name = tf_text_repair (strip_modifiers (event));
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);
  g_autoptr (GString) kept = NULL;

  if (parts[0] != NULL && tf_probe_name_metric (parts[0]) != NULL)
    return g_strdup (tf_probe_name_metric (parts[0]));
  if (g_strv_length (parts) != 3 || parts[0][0] == '\0' || parts[1][0] == '\0' ||
      parts[2][0] != '\0')
    return g_steal_pointer (&name);

  kept = g_string_new (NULL);
  append_defining_terms (kept, parts[1]);
  if (kept->len == 0)
    return g_strdup (parts[0]);
  if (is_unit_of_cores (parts[0]) && strpbrk (kept->str, ",=") == NULL)
    return g_strdup (kept->str);
  return g_strdup_printf ("%s/%s/", parts[0], kept->str);
}

const TfMetricUnit *
tf_perf_get_unit (TfText metric)
{
  if (tf_text_equal (metric, TF_TEXT ("cpu-clock")) ||
      tf_text_equal (metric, TF_TEXT ("task-clock")) ||
      tf_text_equal (metric, TF_TEXT (TF_PERF_OFF_CPU)))
    return &tf_unit_nanoseconds;
  return &tf_unit_count;
}

TfText
tf_perf_take_inliner (TfText *symbol)
{
  const char *arrow = tf_text_find (*symbol, TF_TEXT ("->L"));
  TfText inliner = tf_text_between (symbol->data, arrow != NULL ? arrow : symbol->data);

  if (inliner.length > 0)
    *symbol = tf_text_skip (*symbol, inliner.length + strlen ("->"));
  return inliner;
}

uint32_t
tf_perf_add_thread (TfRecording *recording, int32_t id, TfText name, int32_t process_id,
                    TfText process_name)
{
  g_autofree char *thread = g_strdup_printf ("%d", id);
  g_autofree char *process = g_strdup_printf ("%d", process_id);

  return tf_recording_add_thread (recording, tf_text (thread), name, tf_text (process),
                                  process_name);
}
