#include "base/hash.h"

uint64_t tf_hash_seed;

__attribute__ ((constructor)) static void
choose_seed (void)
{
  tf_hash_seed = (uint64_t) g_random_int () << 32 | g_random_int ();
}
