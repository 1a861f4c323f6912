#include "import/formats/perf/naming.h"

#define EVENT_MODIFIERS "ukhpPHGIDSWeb"

TfText
tf_perf_strip_modifiers (TfText event)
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

const TfMetricUnit *
tf_perf_get_unit (TfText event)
{
  return tf_text_equal (event, TF_TEXT ("cpu-clock")) ||
                 tf_text_equal (event, TF_TEXT ("task-clock"))
             ? &tf_unit_nanoseconds
             : &tf_unit_count;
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
