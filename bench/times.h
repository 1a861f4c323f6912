/* Collects times in milliseconds, and prints them for bench.py. */

#pragma once

#include "base/vector.h"

#include <stdio.h>

typedef TF_VECTOR (double) Times;

static inline double
get_now (void)
{
  return (double) g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND;
}

/* Prints a line: @name, a tab, and the times. Clears them. */
static inline void
times_print (Times *times, const char *name)
{
  printf ("%s\t", name);
  for (size_t i = 0; i < times->length; i++)
    printf (" %.3f", times->items[i]);
  putchar ('\n');
  tf_vector_clear (times);
}
