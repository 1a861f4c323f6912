#include "import/formats/perf/events.h"

#include "import/formats/perf/naming.h"

/* The bit fields of an attr, and two of them. */
#define FLAGS_OFFSET 40
#define FLAG_FREQUENCY (1U << 10)
#define FLAG_SAMPLE_ID_ALL (1U << 18)

#define FIELD(attr, name)                                            \
  tf_text_get_number (attr, offsetof (struct perf_event_attr, name), \
                      sizeof ((struct perf_event_attr *) NULL)->name)

void
tf_perf_events_add (TfPerfEvents *events, TfText attr)
{
  uint64_t flags = tf_text_get_number (attr, FLAGS_OFFSET, sizeof flags);

  tf_vector_push (&events->list,
                  (TfPerfEvent){
                      .type = (uint32_t) FIELD (attr, type),
                      .config = FIELD (attr, config),
                      .period = flags & FLAG_FREQUENCY ? 1 : FIELD (attr, sample_period),
                      .sample_type = FIELD (attr, sample_type),
                      .read_format = FIELD (attr, read_format),
                      .branch_type = FIELD (attr, branch_sample_type),
                      .register_mask = FIELD (attr, sample_regs_user),
                      .has_trailers = flags & FLAG_SAMPLE_ID_ALL,
                      .metric = TF_NONE,
                  });
}

void
tf_perf_events_add_id (TfPerfEvents *events, uint64_t index, uint64_t id)
{
  if (index < events->list.length && tf_keys_add (&events->ids, id) == events->owners.length)
    tf_vector_push (&events->owners, (uint32_t) index);
}

void
tf_perf_events_set_name (TfPerfEvents *events, size_t index, TfText name)
{
  if (index >= events->list.length || name.length == 0)
    return;
  g_free (events->list.items[index].name);
  events->list.items[index].name = tf_perf_name_metric (name);
}

uint32_t
tf_perf_events_find (const TfPerfEvents *events, uint64_t id)
{
  uint32_t index = events->list.length > 1 ? tf_keys_find (&events->ids, id) : TF_NONE;

  return index != TF_NONE ? events->owners.items[index] : 0;
}

static char *
make_name (const TfPerfEvent *event, bool is_android)
{
  static const char *const hardware[] = { "cycles",       "instructions", "cache-references",
                                          "cache-misses", "branches",     "branch-misses" };
  static const char *const software[] = { "cpu-clock",        "task-clock",     "page-faults",
                                          "context-switches", "cpu-migrations", "minor-faults",
                                          "major-faults" };

  if (is_android && event->type == PERF_TYPE_HARDWARE && event->config == 0)
    return g_strdup ("cpu-cycles");

  /* The upper half tells the kind of core. */
  if (event->type == PERF_TYPE_HARDWARE && (uint32_t) event->config < G_N_ELEMENTS (hardware))
    return g_strdup (hardware[(uint32_t) event->config]);
  if (event->type == PERF_TYPE_SOFTWARE && event->config < G_N_ELEMENTS (software))
    return g_strdup (software[event->config]);
  return g_strdup_printf ("event-%u-%" G_GUINT64_FORMAT, event->type, event->config);
}

uint16_t
tf_perf_events_get_metric (TfPerfEvents *events, uint32_t index, TfRecording *recording)
{
  TfPerfEvent *event = &events->list.items[index];

  if (event->name == NULL)
    event->name = make_name (event, events->is_android);
  if (event->metric == TF_NONE)
    event->metric = tf_recording_add_metric (recording, tf_text (event->name),
                                             tf_perf_get_unit (tf_text (event->name)));
  return (uint16_t) event->metric;
}

void
tf_perf_events_finish (const TfPerfEvents *events, TfRecording *recording)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_auto (TfKeys) listed = { 0 };

  for (size_t i = 0; i < events->list.length; i++)
    {
      const TfPerfEvent *event = &events->list.items[i];

      if (event->metric == TF_NONE || tf_keys_find (&listed, event->metric) != TF_NONE)
        continue;
      if (tf_keys_add (&listed, event->metric) == 0)
        recording->default_metric = event->metric;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", event->name);
    }
  tf_recording_set_fact (recording, TF_FACT_EVENTS, tf_text (names->str));
  tf_recording_count_samples (recording);
}

void
tf_perf_events_clear (TfPerfEvents *events)
{
  for (size_t i = 0; i < events->list.length; i++)
    g_free (events->list.items[i].name);
  tf_vector_clear (&events->list);
  tf_keys_clear (&events->ids);
  tf_vector_clear (&events->owners);
}
