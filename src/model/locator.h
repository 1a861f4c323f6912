/* Finds the source position of an address, when it is first asked for: that takes far longer than
 * finding a symbol, and most views need none. Shared by reference, and safe on any thread. */

#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
  const char *file; /* NULL if unknown; it lives as long as whatever was asked */
  uint32_t line;    /* 0 if unknown */
} TfSourcePosition;

typedef struct TfLocator TfLocator;

/* The first member of a box of g_atomic_rc_box_new(). */
struct TfLocator {
  TfSourcePosition (*locate) (TfLocator *locator, uint64_t address);
  GDestroyNotify clear;

  char *binary;   /* the file with the code */
  char *build_id; /* in hexadecimal; empty if it has none */
};

typedef struct {
  TfLocator *locator;
  uint64_t address;
  uint64_t function_start;
  uint64_t function_size;
} TfSite;

static inline void
tf_locator_unref (TfLocator *locator)
{
  g_atomic_rc_box_release_full (locator, locator->clear);
}
