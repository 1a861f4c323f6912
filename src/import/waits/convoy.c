#include "import/waits/convoy.h"

/* It bounds the work for each wait in a long queue. */
#define MAX_CHAIN_LENGTH 64

TfWaitList
tf_wait_list_new (const TfStretches *stretches)
{
  TfWaitList list = { .stretches = stretches->items };

  for (uint32_t i = 0; i < stretches->length; i++)
    if (stretches->items[i].state == TF_THREAD_STATE_WAITING)
      tf_vector_push (&list.waits, i);
  return list;
}

void
tf_wait_list_clear (TfWaitList *list)
{
  tf_ids_clear (&list->waits);
}

/* The last wait of a thread that ended by @time, or NULL. */
static const TfStretch *
find_last_wait (const TfWaitList *list, int32_t thread_id, int64_t time)
{
  const TfStretch *last = NULL;
  size_t low = 0;
  size_t high = list->waits.length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      const TfStretch *wait = &list->stretches[list->waits.items[middle]];

      if (wait->thread_id < thread_id || (wait->thread_id == thread_id && wait->to <= time))
        {
          last = wait;
          low = middle + 1;
        }
      else
        high = middle;
    }
  return last != NULL && last->thread_id == thread_id ? last : NULL;
}

static int
compare_parts (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfStretch *) a)->from, ((const TfStretch *) b)->from);
}

/* A waker that waited for a timer or a device keeps the blame: it slept while it held the lock. */
void
tf_wait_list_divide (const TfWaitList *list, const TfStretch *wait, TfStretches *parts)
{
  TfStretch rest = *wait;

  parts->length = 0;
  for (unsigned length = 1; length < MAX_CHAIN_LENGTH && rest.waker.kind == TF_WAKER_THREAD;
       length++)
    {
      const TfStretch *earlier = find_last_wait (list, rest.waker.thread_id, rest.to);

      if (earlier == NULL || earlier->waker.kind != TF_WAKER_THREAD || earlier->to <= rest.from)
        break;
      tf_stretches_add_part (parts, rest, rest.from, earlier->from);
      tf_stretches_add_part (parts, rest, earlier->to, rest.to);
      rest.from = MAX (rest.from, earlier->from);
      rest.to = earlier->to;
      rest.waker = earlier->waker;
    }
  tf_stretches_add_part (parts, rest, rest.from, rest.to);
  tf_vector_sort (parts, compare_parts, NULL);
}
