/* Interns names: equal texts get one id and one NUL-terminated copy, which the table owns and never
 * moves. Names are repaired on the way in, so each is clean UTF-8. Zeroed memory is an empty table.
 */

#pragma once

#include "base/index.h"

typedef struct {
  TF_VECTOR (TfText) texts;
  TfIndex index;
  GStringChunk *storage;
} TfNames;

uint32_t tf_names_add (TfNames *names, TfText text);

/* The same without the repair, for a text that has no NUL and that needs its line breaks. */
uint32_t tf_names_add_verbatim (TfNames *names, TfText text);

uint32_t tf_names_find (const TfNames *names, TfText text);
void tf_names_clear (TfNames *names);

/* Adds @text and returns the table's copy; equal names give the same pointer. */
static inline const char *
tf_names_intern (TfNames *names, TfText text)
{
  uint32_t id = tf_names_add (names, text);

  return names->texts.items[id].data;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfNames, tf_names_clear)
