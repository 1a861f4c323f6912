#include "base/hash.h"

uint64_t tf_hash_seeds[2];

__attribute__ ((constructor)) static void
choose_seed (void)
{
  for (size_t i = 0; i < G_N_ELEMENTS (tf_hash_seeds); i++)
    tf_hash_seeds[i] = (uint64_t) g_random_int () << 32 | g_random_int ();
}
