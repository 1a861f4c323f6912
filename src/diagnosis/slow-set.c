#include "diagnosis/slow-set.h"

void
tf_slow_set_clear (TfSlowSet *set)
{
  tf_ids_clear (&set->slow);
  tf_ids_clear (&set->affected);
}

void
tf_slow_sets_clear (TfSlowSets *sets)
{
  for (size_t i = 0; i < sets->length; i++)
    tf_slow_set_clear (&sets->items[i]);
  tf_vector_clear (sets);
}

const char *
tf_mechanism_get_name (TfMechanism mechanism)
{
  static const char *const names[] = {
    [TF_MECHANISM_MORE_CALLS] = "more-calls", [TF_MECHANISM_SLOWER_CALLS] = "slower-calls",
    [TF_MECHANISM_OWN_TIME] = "own-time",     [TF_MECHANISM_LINK] = "link",
    [TF_MECHANISM_ERRORS] = "errors",
  };

  return names[mechanism];
}
