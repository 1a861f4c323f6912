#include "diagnosis/blame.h"

/* Calls count as more if they grew by this factor. */
#define MIN_GROWTH_OF_CALLS 1.25

/* What the calls of fewer usual requests than this share take says little. */
#define RARE_SHARE 0.2

/* It takes this many links to tell that their common end is at fault. */
#define MIN_LINKS 3

static size_t
count_services (TfBlame blame)
{
  return blame.table->view->profile->traces->services.texts.length;
}

static const TfRequestPart *
get_part (TfBlame blame, uint32_t part)
{
  return &blame.table->parts.list.items[part];
}

static double
get_gain (TfBlame blame, uint32_t part)
{
  return tf_part_totals_get_mean_time (blame.slow, part) -
         tf_part_totals_get_mean_time (blame.usual, part);
}

uint32_t
tf_blame_find_part (TfBlame blame)
{
  g_autofree double *gains = g_new0 (double, count_services (blame));
  uint32_t best = blame.slow->list.items[0].part;

  for (size_t i = 0; i < blame.slow->list.length; i++)
    gains[get_part (blame, blame.slow->list.items[i].part)->service] +=
        blame.slow->list.items[i].time / blame.slow->n_requests;
  for (size_t i = 0; i < blame.usual->list.length; i++)
    gains[get_part (blame, blame.usual->list.items[i].part)->service] -=
        blame.usual->list.items[i].time / blame.usual->n_requests;

  for (size_t i = 1; i < blame.slow->list.length; i++)
    {
      uint32_t part = blame.slow->list.items[i].part;
      uint32_t service = get_part (blame, part)->service;
      uint32_t best_service = get_part (blame, best)->service;

      if (service == best_service ? get_gain (blame, part) > get_gain (blame, best)
                                  : gains[service] > gains[best_service])
        best = part;
    }
  return best;
}

static bool
mostly_fails (const TfPartTotals *totals, uint32_t part)
{
  return 2 * tf_part_totals_get (totals, part)->n_requests_with_failure > totals->n_requests;
}

TfMechanism
tf_blame_find_slowdown (TfBlame blame, uint32_t part)
{
  const TfPartTotal *slow = tf_part_totals_get (blame.slow, part);

  if (get_part (blame, part)->kind == TF_PART_ERRORS ||
      (mostly_fails (blame.slow, part) && !mostly_fails (blame.usual, part)))
    return TF_MECHANISM_ERRORS;
  if (get_part (blame, part)->kind == TF_PART_LINK)
    return TF_MECHANISM_LINK;
  return 2 * slow->n_calls_with_children > slow->n_calls ? TF_MECHANISM_OWN_TIME
                                                         : TF_MECHANISM_SLOWER_CALLS;
}

/* Whether the calls are new, or have grown in number by more than in length. */
static bool
has_more_calls (TfBlame blame, uint32_t part)
{
  const TfPartTotal *usual = tf_part_totals_get (blame.usual, part);
  double usual_share = (double) usual->uses.length / blame.usual->n_requests;
  double usual_time = tf_part_total_get_time_of_call (usual);
  double slow_time = tf_part_total_get_time_of_call (tf_part_totals_get (blame.slow, part));
  double usual_calls = tf_part_totals_get_mean_calls (blame.usual, part);
  double slow_calls = tf_part_totals_get_mean_calls (blame.slow, part);

  if (usual_share < 0.5 && slow_calls > 2 * usual_calls &&
      (usual_share < RARE_SHARE || slow_time < TF_SLOW_FACTOR * usual_time))
    return true;
  return slow_calls > MIN_GROWTH_OF_CALLS * usual_calls &&
         slow_calls * usual_time > usual_calls * slow_time;
}

TfMechanism
tf_blame_find_mechanism (TfBlame blame, uint32_t part)
{
  TfMechanism slowdown = tf_blame_find_slowdown (blame, part);

  return slowdown != TF_MECHANISM_ERRORS && has_more_calls (blame, part) ? TF_MECHANISM_MORE_CALLS
                                                                         : slowdown;
}

/* All the links from one service to another. */
typedef struct {
  TfPartTotal usual;
  TfPartTotal slow;
} Connection;

typedef struct {
  TfKeys services; /* pairs of caller and callee */
  TF_VECTOR (Connection) list;
} Connections;

static void
add_links (Connections *connections, TfBlame blame, const TfPartTotals *totals)
{
  for (size_t i = 0; i < totals->list.length; i++)
    {
      const TfRequestPart *part = get_part (blame, totals->list.items[i].part);
      TfPartTotal *sum;
      uint32_t index;

      if (part->kind != TF_PART_LINK)
        continue;
      index = tf_keys_add (&connections->services,
                           tf_key_from_pair (part->caller_service, part->service));
      if (index >= connections->list.length)
        tf_vector_push (&connections->list, (Connection){ 0 });
      sum = totals == blame.slow ? &connections->list.items[index].slow
                                 : &connections->list.items[index].usual;
      sum->time += totals->list.items[i].time;
      sum->n_calls_on_path += totals->list.items[i].n_calls_on_path;
    }
}

bool *
tf_blame_mark_starved (TfBlame blame)
{
  g_autofree uint32_t *n_links = g_new0 (uint32_t, count_services (blame));
  g_autofree uint32_t *n_slowed = g_new0 (uint32_t, count_services (blame));
  bool *is_starved = g_new (bool, count_services (blame));
  Connections connections = { 0 };

  add_links (&connections, blame, blame.usual);
  add_links (&connections, blame, blame.slow);
  for (size_t i = 0; i < connections.list.length; i++)
    {
      const Connection *connection = &connections.list.items[i];
      uint64_t pair = connections.services.keys.items[i];
      const uint32_t ends[] = { (uint32_t) (pair >> 32), (uint32_t) pair };

      if (connection->usual.n_calls_on_path == 0 || connection->slow.n_calls_on_path == 0)
        continue;
      for (size_t end = 0; end < G_N_ELEMENTS (ends); end++)
        {
          n_links[ends[end]]++;
          n_slowed[ends[end]] += tf_part_total_get_time_of_call (&connection->slow) >=
                                 TF_SLOW_FACTOR *
                                     tf_part_total_get_time_of_call (&connection->usual);
        }
    }

  for (size_t service = 0; service < count_services (blame); service++)
    is_starved[service] = n_links[service] >= MIN_LINKS && 2 * n_slowed[service] > n_links[service];
  tf_keys_clear (&connections.services);
  tf_vector_clear (&connections.list);
  return is_starved;
}

uint32_t
tf_blame_get_service (const TfRequestPart *part, const bool *is_starved)
{
  return part->kind == TF_PART_LINK && is_starved[part->caller_service] ? part->caller_service
                                                                        : part->service;
}
