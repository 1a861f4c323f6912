/* Remembers stacks that were unwound. A thread waits in the same few stacks again and again, and
 * comparing the words that one was found from is many times quicker than finding it anew. */

#pragma once

#include "base/index.h"

typedef TF_VECTOR (uint64_t) TfAddresses;

/* What a stack is unwound from. */
typedef struct {
  uint64_t key; /* equal for equal mappings, program counter and stack pointer */
  const uint64_t *registers;
  size_t n_registers;
  uint64_t stack_start;
  TfText stack;
} TfUnwindInput;

typedef struct TfUnwindMemo TfUnwindMemo;

TfUnwindMemo *tf_unwind_memo_new (void);
void tf_unwind_memo_free (TfUnwindMemo *memo);

/* Appends the frames of @input to @addresses, if it knows them. */
bool tf_unwind_memo_recall (const TfUnwindMemo *memo, const TfUnwindInput *input,
                            TfAddresses *addresses);

/* Unwinding @input has read the words at the addresses @reads, and found @frames. */
void tf_unwind_memo_add (TfUnwindMemo *memo, const TfUnwindInput *input, const TfAddresses *reads,
                         const uint64_t *frames, size_t n_frames);
