#include "import/formats/perf/off-cpu.h"

static int
compare_run_points (const void *first, const void *second, void *data)
{
  const TfRunPoint *a = first;
  const TfRunPoint *b = second;

  return a->thread_id != b->thread_id ? TF_COMPARE (a->thread_id, b->thread_id)
                                      : TF_COMPARE (a->time, b->time);
}

void
tf_add_off_cpu (TfRecording *recording, TfRunPoints *run_points)
{
  tf_vector_sort (run_points, compare_run_points, NULL);
  for (size_t i = 0; i + 1 < run_points->length; i++)
    {
      TfRunPoint left = run_points->items[i];
      TfRunPoint back = run_points->items[i + 1];
      TfSample sample;

      if (left.sample >= recording->samples.length || left.thread_id != back.thread_id ||
          left.time == TF_NO_TIME)
        continue;
      sample = recording->samples.items[left.sample];
      if (g_str_equal (recording->metrics.items[sample.metric].name, "sched:sched_switch"))
        tf_vector_push (&recording->samples,
                        (TfSample){
                            .time = sample.time,
                            .weight = back.time - left.time,
                            .stack = sample.stack,
                            .thread = sample.thread,
                            .metric = tf_recording_add_metric (recording,
                                                               TF_TEXT (TF_METRIC_OFF_CPU),
                                                               &tf_unit_nanoseconds),
                        });
    }
}
