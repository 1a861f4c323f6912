#include "gui/panes/threads/thread-order.h"

typedef struct {
  const TfThreadList *list;
  TfThreadOrder order;
} Sorting;

static int
compare_rows (const TfThreadRow *a, const TfThreadRow *b, TfThreadOrder order)
{
  int result = 0;

  if (order == TF_THREADS_BY_SHARE)
    result = TF_COMPARE (b->weight, a->weight);
  else if (order == TF_THREADS_BY_SAMPLES)
    result = TF_COMPARE (b->n_samples, a->n_samples);
  else if (order == TF_THREADS_BY_NAME)
    result = strverscmp (a->name, b->name);

  /* This puts 9 before 10, in names as well. */
  return result != 0 ? result : strverscmp (a->id, b->id);
}

static const TfThreadRow *
get_process (const TfThreadList *list, const TfThreadRow *thread)
{
  return &list->processes.items[thread->process];
}

bool
tf_thread_list_is_nested (const TfThreadList *list, const TfThreadRow *row)
{
  return row->thread != NULL && get_process (list, row)->n_threads > 1 &&
         get_process (list, row)->id[0] != '\0';
}

static int
compare_threads (const void *first, const void *second, void *data)
{
  const Sorting *sorting = data;
  const TfThreadRow *a = *(const TfThreadRow *const *) first;
  const TfThreadRow *b = *(const TfThreadRow *const *) second;
  const TfThreadRow *outer_a = tf_thread_list_is_nested (sorting->list, a)
                                   ? get_process (sorting->list, a)
                                   : a;
  const TfThreadRow *outer_b = tf_thread_list_is_nested (sorting->list, b)
                                   ? get_process (sorting->list, b)
                                   : b;
  int result;

  if (outer_a == outer_b)
    return compare_rows (a, b, sorting->order);
  result = compare_rows (outer_a, outer_b, sorting->order);
  return result != 0 ? result : TF_COMPARE (a->process, b->process);
}

static bool
matches (const TfThreadRow *row, const char *folded_search)
{
  g_autofree char *name = NULL;

  if (strstr (row->id, folded_search) != NULL)
    return true;
  name = g_utf8_casefold (row->name, -1);
  return strstr (name, folded_search) != NULL;
}

GPtrArray *
tf_thread_list_arrange (const TfThreadList *list, TfThreadOrder order, const char *search)
{
  g_autofree char *folded_search = g_utf8_casefold (search, -1);
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  GPtrArray *rows = g_ptr_array_new ();
  const TfThreadRow *heading = NULL;

  for (size_t i = 0; i < list->threads.length; i++)
    if (matches (&list->threads.items[i], folded_search) ||
        matches (get_process (list, &list->threads.items[i]), folded_search))
      g_ptr_array_add (threads, &list->threads.items[i]);
  g_ptr_array_sort_with_data (threads, compare_threads, &(Sorting){ list, order });

  for (guint i = 0; i < threads->len; i++)
    {
      const TfThreadRow *thread = threads->pdata[i];

      if (tf_thread_list_is_nested (list, thread) && heading != get_process (list, thread))
        {
          heading = get_process (list, thread);
          g_ptr_array_add (rows, (void *) heading);
        }
      g_ptr_array_add (rows, (void *) thread);
    }
  return rows;
}
