#include "remote/paging.h"

#include "base/i18n.h"

#define N_PARTS 4

/* A server that keeps answering must also keep bringing new traces, and not too many old ones. */
#define FREE_REQUESTS 100
#define REQUESTS_PER_TRACE 4
#define FREE_WAITING_PAGES 20

#define MAX_STRETCHES 1000

typedef TF_VECTOR (int64_t) Times;

typedef struct {
  const TfPaging *paging;
  void *store;
  TfDownload *download;
  TF_VECTOR (TfTimeRange) pending; /* the newest is last */
  uint32_t size;
  size_t n_requests;
  size_t largest_page;
  bool has_own_limit;     /* different pages have had that size, though more was asked for */
  size_t largest_unsplit; /* the largest page that might have been cut, and could not be split */
  bool has_unsplit_full_page;
} Pager;

static int
compare_times (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const int64_t *) a, *(const int64_t *) b);
}

static int64_t
round_to_tick (const Pager *pager, int64_t time)
{
  return time - time % pager->paging->tick;
}

/* A store finds a trace by any of its spans, so a page may have traces that started earlier. */
static Times
list_starts_within (const Pager *pager, const TfTracePage *page, TfTimeRange time)
{
  Times starts = { 0 };

  for (size_t i = 0; i < page->traces.length; i++)
    {
      int64_t start = page->traces.items[i].start;

      if (start >= round_to_tick (pager, time.from) && start < time.to)
        tf_vector_push (&starts, round_to_tick (pager, start));
    }
  tf_vector_sort (&starts, compare_times, NULL);
  return starts;
}

static void
add_part (Pager *pager, TfTimeRange *rest, int64_t end)
{
  if (end <= rest->from || end >= rest->to)
    return;
  tf_vector_push (&pager->pending, (TfTimeRange){ rest->from, end });
  rest->from = end;
}

/* Gives each part an equal share of @starts. Returns false if @time cannot be split. */
static bool
split (Pager *pager, TfTimeRange time, const Times *starts)
{
  TfTimeRange rest = time;
  int64_t cut = 0;

  if (starts->length == 0)
    return false;
  for (size_t part = 1; part < N_PARTS; part++)
    {
      cut = starts->items[starts->length * part / N_PARTS];
      add_part (pager, &rest, cut);
    }

  /* An instant at which most of them start becomes a part by itself. */
  if (cut == starts->items[starts->length / N_PARTS])
    add_part (pager, &rest, cut + pager->paging->tick);

  if (rest.from == time.from)
    return false;
  tf_vector_push (&pager->pending, rest);
  return true;
}

static bool
ask_for_more (Pager *pager, TfTimeRange time)
{
  if (pager->size == pager->paging->max_size)
    return false;
  pager->size = MIN (pager->size * 2, pager->paging->max_size);
  tf_vector_push (&pager->pending, time);
  return true;
}

/* A server may have a limit of its own below the size that it is asked for, and that may count
 * spans and not traces. So only a page well below the largest is taken for whole at once. */
static bool
may_be_cut_silently (const Pager *pager, size_t n_traces, size_t n_new)
{
  if (n_new == 0)
    return n_traces > 0 && n_traces == pager->largest_page;
  return 2 * n_traces > pager->largest_page;
}

/* Ranges overlap by an instant, and the traces of that alone may fill a page. */
static bool
step_off_edge (Pager *pager, TfTimeRange time, const TfTracePage *page)
{
  int64_t start = round_to_tick (pager, page->traces.items[0].start);
  int64_t tick = pager->paging->tick;

  if (start == time.to)
    time.to -= tick;
  else if (start == time.from - tick)
    time.from += tick;
  else
    return false;
  if (time.from < time.to)
    tf_vector_push (&pager->pending, time);
  return time.from < time.to;
}

/* Returns whether @time is to be asked for again, in parts or with a larger size. */
static bool
plan_again (Pager *pager, TfTimeRange time, const TfTracePage *page, size_t n_new,
            const Times *starts)
{
  size_t n_traces = page->traces.length;
  bool is_full = n_traces >= pager->size || page->is_full;
  bool may_grow = is_full && !page->is_full;
  bool would_split_help = 2 * starts->length >= n_traces;

  if (!is_full && !may_be_cut_silently (pager, n_traces, n_new))
    return false;
  if (may_grow && !would_split_help && ask_for_more (pager, time))
    return true;
  if (!is_full && starts->length == 0)
    return step_off_edge (pager, time, page);

  /* This server pays little heed to the range, and has sent all that it has. */
  if (!is_full && n_new == 0 && !would_split_help)
    return false;

  if (split (pager, time, starts) || (may_grow && ask_for_more (pager, time)))
    return true;
  pager->largest_unsplit = MAX (pager->largest_unsplit, n_traces);
  pager->has_unsplit_full_page |= is_full;
  return false;
}

static bool
has_gap (const Pager *pager)
{
  return pager->has_unsplit_full_page ||
         (pager->has_own_limit && pager->largest_unsplit == pager->largest_page);
}

static bool
check_progress (const Pager *pager, GError **error)
{
  const TfDownload *download = pager->download;

  if (pager->n_requests > FREE_REQUESTS + REQUESTS_PER_TRACE * download->ids.texts.length)
    return tf_fail (error, TF_ERROR_INPUT, _ ("the server keeps sending the same traces"));
  if (download->waiting.length > (size_t) download->limit +
                                     FREE_WAITING_PAGES * (size_t) pager->paging->size +
                                     2 * (size_t) pager->size)
    return tf_fail (
        error, TF_ERROR_INPUT,
        _ ("the server has more traces than the limit, and does not send the newest first"));
  return true;
}

/* Only a range that was asked for before, as a part of a longer one, can show by new traces that
 * the earlier answer was cut. */
static bool
get_next_page (Pager *pager, bool is_first_of_stretch, GError **error)
{
  TfTimeRange time = tf_vector_pop (&pager->pending);
  g_auto (TfTracePage) page = { 0 };
  bool is_whole = pager->paging->get_page (pager->store, time, pager->size, &page, error);
  size_t n_new = tf_download_add (pager->download, &page);
  Times starts;

  if (!is_whole)
    return false;
  pager->n_requests += !is_first_of_stretch;
  pager->has_own_limit |= !is_first_of_stretch && n_new > 0 &&
                          page.traces.length == pager->largest_page &&
                          page.traces.length < pager->size;
  pager->largest_page = MAX (pager->largest_page, page.traces.length);

  starts = list_starts_within (pager, &page, time);
  if (!plan_again (pager, time, &page, n_new, &starts))
    tf_download_write_from (pager->download, time.from);
  tf_vector_clear (&starts);
  return true;
}

/* A stretch is a range that is short enough to be asked for. */
static bool
get_stretch (Pager *pager, TfTimeRange time, GError **error)
{
  tf_vector_push (&pager->pending, time);
  for (bool is_first = true; pager->pending.length > 0 && !pager->download->is_cut;
       is_first = false)
    if (!check_progress (pager, error) || !get_next_page (pager, is_first, error))
      return false;
  return true;
}

bool
tf_get_all_pages (const TfPaging *paging, void *store, TfTimeRange time, TfDownload *download,
                  GError **error)
{
  Pager pager = {
    .paging = paging,
    .store = store,
    .download = download,
    .size = MIN (download->limit, paging->size - 1) + 1,
  };
  bool is_going = true;

  if ((time.to - time.from) / paging->longest_range > MAX_STRETCHES)
    return tf_fail (error, TF_ERROR_USAGE, _ ("the time range is too long for this server"));

  do
    {
      TfTimeRange stretch = time;

      if (time.to - time.from > paging->longest_range)
        stretch.from = round_to_tick (&pager, time.to - paging->longest_range) + paging->tick;
      is_going = get_stretch (&pager, stretch, error);
      time.to = stretch.from;
    }
  while (is_going && time.from < time.to && !download->is_cut);
  tf_vector_clear (&pager.pending);

  if (is_going && has_gap (&pager) && !download->is_cut)
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("more traces start at one time than the server sends in one answer"));
  return is_going;
}
