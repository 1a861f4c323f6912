#include "requests/call-patterns.h"

#define MAX_ENDPOINTS 64

/* It takes this many common patterns, none of which holds another, to speak of endpoints. */
#define MIN_ENDPOINTS 3
#define MIN_REQUESTS 3

#define MIN_REQUESTS_OF_SIDE 20

/* Patterns are alike if they share this much of all their calls. */
#define ALIKE 0.5

/* Each endpoint is led by its commonest pattern. */
typedef struct {
  TfCallPattern *patterns[MAX_ENDPOINTS];
  size_t length;
} Leaders;

static size_t
count_shared (const TfCallPattern *a, const TfCallPattern *b)
{
  size_t n_shared = 0;

  for (size_t i = 0, j = 0; i < a->length && j < b->length;)
    {
      uint32_t in_a = a->names[i];
      uint32_t in_b = b->names[j];

      n_shared += in_a == in_b;
      i += in_a <= in_b;
      j += in_b <= in_a;
    }
  return n_shared;
}

static double
get_likeness (const TfCallPattern *a, const TfCallPattern *b)
{
  size_t n_shared = count_shared (a, b);

  return (double) n_shared / (double) MAX (a->length + b->length - n_shared, 1);
}

static bool
are_nested (const TfCallPattern *a, const TfCallPattern *b)
{
  return count_shared (a, b) == MIN (a->length, b->length);
}

/* Returns the leader that is most like @pattern, or NULL. With @needs_nesting, one of the two must
 * have all the calls of the other. */
static const TfCallPattern *
find_leader (const Leaders *leaders, const TfCallPattern *pattern, bool needs_nesting)
{
  const TfCallPattern *best = NULL;
  double best_likeness = 0;

  for (size_t i = 0; i < leaders->length; i++)
    {
      double likeness = get_likeness (leaders->patterns[i], pattern);

      if (likeness > best_likeness &&
          (!needs_nesting || (likeness >= ALIKE && are_nested (leaders->patterns[i], pattern))))
        {
          best = leaders->patterns[i];
          best_likeness = likeness;
        }
    }
  return best;
}

static bool
are_several_endpoints (const Leaders *leaders)
{
  Leaders distinct = { 0 };
  bool has_unlike = false;

  for (size_t i = 0; i < leaders->length && leaders->patterns[i]->n_requests >= MIN_REQUESTS; i++)
    {
      bool is_distinct = true;

      for (size_t j = 0; j < distinct.length; j++)
        is_distinct &= !are_nested (distinct.patterns[j], leaders->patterns[i]);
      for (size_t j = 0; j < distinct.length && is_distinct; j++)
        has_unlike |= get_likeness (distinct.patterns[j], leaders->patterns[i]) < ALIKE;
      if (is_distinct)
        distinct.patterns[distinct.length++] = leaders->patterns[i];
    }
  return distinct.length >= MIN_ENDPOINTS && has_unlike;
}

static bool
has_call (const TfCallPattern *pattern, uint32_t name)
{
  TfIds names = { .items = (uint32_t *) pattern->names, .length = pattern->length };
  size_t position = tf_ids_count_up_to (&names, name);

  return position > 0 && pattern->names[position - 1] == name;
}

/* The call that the fewest other endpoints make, and that none is named after yet. */
static uint32_t
find_telling_call (const Leaders *leaders, const TfCallPattern *pattern)
{
  uint32_t best = TF_NONE;
  size_t fewest = SIZE_MAX;

  for (size_t i = 0; i < pattern->length; i++)
    {
      size_t n_makers = 0;
      bool is_taken = false;

      for (size_t j = 0; j < leaders->length; j++)
        {
          n_makers += has_call (leaders->patterns[j], pattern->names[i]);
          is_taken |= leaders->patterns[j]->telling_call == pattern->names[i];
        }
      if (!is_taken && n_makers < fewest)
        {
          best = pattern->names[i];
          fewest = n_makers;
        }
    }
  return best;
}

/* @followed has the leader of each pattern. */
static bool
is_common_on_both_sides (const TfCallPattern *leader, TfCallPattern *const *patterns,
                         const TfCallPattern *const *followed, size_t n_patterns)
{
  size_t n_requests = 0;
  size_t n_in_base = 0;

  for (size_t i = 0; i < n_patterns; i++)
    if (followed[i] == leader)
      {
        n_requests += patterns[i]->n_requests;
        n_in_base += patterns[i]->n_in_base;
      }
  return MIN (n_in_base, n_requests - n_in_base) >= MIN_REQUESTS_OF_SIDE;
}

void
tf_call_patterns_group (TfCallPattern *const *patterns, size_t n_patterns, bool has_base)
{
  g_autofree const TfCallPattern **followed = g_new (const TfCallPattern *, n_patterns + 1);
  Leaders leaders = { 0 };

  for (size_t i = 0; i < n_patterns; i++)
    {
      patterns[i]->telling_call = TF_NONE;
      followed[i] = find_leader (&leaders, patterns[i], true);
      if (followed[i] == NULL && leaders.length < MAX_ENDPOINTS)
        followed[i] = leaders.patterns[leaders.length++] = patterns[i];
      else if (followed[i] == NULL)
        followed[i] = find_leader (&leaders, patterns[i], false);
    }
  if (!are_several_endpoints (&leaders))
    return;

  for (size_t i = 0; i < leaders.length; i++)
    if (!has_base || is_common_on_both_sides (leaders.patterns[i], patterns, followed, n_patterns))
      leaders.patterns[i]->telling_call = find_telling_call (&leaders, leaders.patterns[i]);
  for (size_t i = 0; i < n_patterns; i++)
    if (followed[i] != NULL)
      patterns[i]->telling_call = followed[i]->telling_call;
}
