#include "analysis/threads.h"

static void
add_up (TfThreadList *list)
{
  for (size_t i = 0; i < list->threads.length; i++)
    {
      const TfThreadRow *thread = &list->threads.items[i];
      TfThreadRow *process = &list->processes.items[thread->process];

      process->weight += thread->weight;
      process->n_samples += thread->n_samples;
      process->n_threads++;
      process->n_kept += thread->n_kept;
      list->total += thread->weight;
    }
}

static void
add_activity (TfThreadList *list, TfThreadRow *thread, const TfThreadActivity *activity)
{
  for (size_t bin = 0; bin < TF_THREAD_BINS; bin++)
    {
      thread->activity.bins[bin] += activity->bins[bin];
      list->processes.items[thread->process].activity.bins[bin] += activity->bins[bin];
      list->busiest = MAX (list->busiest, thread->activity.bins[bin]);
    }
}

/* @totals has an item for each thread of the recording. */
static TfThreadList
make_list (const TfView *view, const TfThreadTotal *totals, const TfActivity *activity)
{
  const TfRecording *recording = view->recording;
  const TfSelection *selection = view->other.selection;
  g_auto (TfKeys) process_ids = { 0 };
  g_auto (TfKeys) thread_ids = { 0 };
  g_auto (TfKeys) pairs = { 0 };
  TfThreadList list = { .is_by_name = view->profile->base_input != NULL };

  for (size_t i = 0; i < recording->threads.length; i++)
    {
      const TfThread *thread = &recording->threads.items[i];
      const char *process_id = list.is_by_name ? "" : thread->process_id;
      uint32_t process = tf_keys_add (&process_ids, (uintptr_t) process_id);
      uint32_t index =
          tf_keys_add (&pairs,
                       tf_key_from_pair (process,
                                         tf_keys_add (&thread_ids,
                                                      (uintptr_t) (list.is_by_name ? thread->name
                                                                                   : thread->id))));
      TfThreadRow *row;

      if (process >= list.processes.length)
        tf_vector_push (&list.processes, (TfThreadRow){ .id = process_id });
      if (index >= list.threads.length)
        tf_vector_push (&list.threads,
                        (TfThreadRow){ .id = thread->id, .process = process, .n_threads = 1 });

      list.processes.items[process].name = thread->process_name;
      row = &list.threads.items[index];
      row->name = thread->name;
      row->thread = thread;
      row->weight += totals[i].weight;
      row->n_samples += totals[i].n_samples;
      row->n_kept |= totals[i].is_kept;
      if (activity != NULL)
        add_activity (&list, row, &activity->threads[i]);
      if (list.is_by_name && view->is_comparison &&
          view->base.selection->metric == selection->metric)
        {
          row->weight += view->base.selection->threads[i].weight;
          row->n_samples += view->base.selection->threads[i].n_samples;
        }
    }
  add_up (&list);
  return list;
}

TfThreadList
tf_thread_list_new (const TfView *view, const TfActivity *activity)
{
  return make_list (view, view->other.selection->threads, activity);
}

TfThreadList
tf_thread_list_new_for_shown (const TfView *view, size_t *n_samples)
{
  const TfRecording *recording = view->recording;
  g_autofree TfThreadTotal *totals = g_new0 (TfThreadTotal, recording->threads.length + 1);
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (&view->other, &n_selected);

  *n_samples = 0;
  for (size_t i = 0; i < n_selected; i++)
    {
      uint32_t thread = recording->samples.items[selected[i].sample].thread;

      if (tf_shape_get_node (view->shape, selected[i].sample) == TF_NONE)
        continue;

      /* A traced call that is split between slices is still one sample. */
      *n_samples += !selected[i].is_remainder;
      if (thread == TF_NONE)
        continue;
      totals[thread].weight += selected[i].weight;
      totals[thread].n_samples += !selected[i].is_remainder;
      totals[thread].is_kept = true;
    }
  return make_list (view, totals, NULL);
}

void
tf_thread_list_clear (TfThreadList *list)
{
  tf_vector_clear (&list->processes);
  tf_vector_clear (&list->threads);
}

void
tf_thread_list_set_kept (TfThreadList *list, size_t thread, bool is_kept)
{
  TfThreadRow *row = &list->threads.items[thread];

  list->processes.items[row->process].n_kept += is_kept - row->n_kept;
  row->n_kept = is_kept;
}

void
tf_thread_list_to_options (const TfThreadList *list, TfOptions *options)
{
  size_t n_kept = 0;
  bool lists_kept;

  for (TfOption option = TF_OPTION_THREAD; option <= TF_OPTION_PROCESS; option++)
    tf_options_remove (options, option, NULL);
  for (size_t i = 0; i < list->threads.length; i++)
    n_kept += list->threads.items[i].n_kept;

  if (n_kept == 0)
    {
      tf_options_add (options, TF_OPTION_EXCLUDE_THREAD, "*", NULL);
      return;
    }

  lists_kept = n_kept * 2 <= list->threads.length;
  for (size_t i = 0; i < list->threads.length; i++)
    if (list->threads.items[i].n_kept == lists_kept)
      {
        g_autofree char *selector = list->is_by_name
                                        ? g_strdup (list->threads.items[i].name)
                                        : tf_thread_get_selector (list->threads.items[i].thread);

        tf_options_add (options, lists_kept ? TF_OPTION_THREAD : TF_OPTION_EXCLUDE_THREAD, selector,
                        NULL);
      }
}
