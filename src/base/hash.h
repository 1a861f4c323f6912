/* Hashes for in-memory tables. They differ from run to run, so no file can be made of names that
 * collide, and nothing that is shown or stored may depend on them. */

#pragma once

#include "base/text.h"

/* Independent of each other: with related seeds, short texts would collide. */
extern uint64_t tf_hash_seeds[2];

static inline uint64_t
tf_hash_mix (uint64_t a, uint64_t b)
{
  __uint128_t product = (__uint128_t) (a ^ tf_hash_seeds[0]) * (b ^ tf_hash_seeds[1]);

  return (uint64_t) product ^ (uint64_t) (product >> 64);
}

static inline uint64_t
tf_hash_number (uint64_t number)
{
  return tf_hash_mix (tf_hash_mix (number, 0x9e3779b97f4a7c15), 0xd6e8feb86659fd93);
}

static inline uint64_t
tf_hash_load (const char *bytes, size_t count)
{
  uint64_t word = 0;

  memcpy (&word, bytes, count);
  return word;
}

/* Adds @text to @hash, sixteen bytes at a time; the last loads overlap instead of looping. */
static inline uint64_t
tf_hash_text (uint64_t hash, TfText text)
{
  const char *start = text.data;
  const char *end = tf_text_end (text);
  uint64_t first = 0;
  uint64_t second = 0;

  for (; end - start > 16; start += 16)
    hash = tf_hash_mix (tf_hash_load (start, 8), tf_hash_load (start + 8, 8) ^ hash);

  if (text.length >= 8)
    {
      first = tf_hash_load (MIN (start, end - 8), 8);
      second = tf_hash_load (end - 8, 8);
    }
  else if (text.length >= 4)
    {
      first = tf_hash_load (start, 4);
      second = tf_hash_load (end - 4, 4);
    }
  else if (text.length > 0)
    {
      first = tf_hash_load (start, 1) << 8 | tf_hash_load (start + text.length / 2, 1);
      second = tf_hash_load (end - 1, 1);
    }
  return tf_hash_mix (tf_hash_mix (first, second ^ hash), text.length);
}
