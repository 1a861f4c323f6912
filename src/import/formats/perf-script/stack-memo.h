/* Remembers the stacks that the outer frames of earlier texts have led to. Most stacks of a profile
 * differ from an earlier one only near the leaf, so a reader can skip the rest of their text.
 *
 *   TfOuterFrames known = tf_stack_memo_find (memo, text);
 *   …add the frames beyond known.length to known.stack, and tell tf_stack_memo_add() of each.
 */

#pragma once

#include "base/text.h"

typedef struct TfStackMemo TfStackMemo;

/* Some whole frames at the end of a text, where the root is. */
typedef struct {
  size_t length; /* in bytes, with the line break before the first of them */
  uint32_t stack;
} TfOuterFrames;

TfStackMemo *tf_stack_memo_new (void);
void tf_stack_memo_free (TfStackMemo *memo);

/* Returns as many frames of @text as are known, which may be none. */
TfOuterFrames tf_stack_memo_find (TfStackMemo *memo, TfText text);

/* Notes some frames of the text that was looked for last. @next_length is their length with one
 * frame more. */
void tf_stack_memo_add (TfStackMemo *memo, TfOuterFrames frames, size_t next_length);

/* For when the recording's stacks get other ids. */
void tf_stack_memo_forget (TfStackMemo *memo);
