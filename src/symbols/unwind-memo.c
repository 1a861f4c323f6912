#include "symbols/unwind-memo.h"

#include "io/bytes.h"

#define N_BUCKETS 512

/* Stacks with one key differ in their callers. */
#define BUCKET_SIZE 4

#define MAX_FRAMES 128

/* AArch64 may sign a return address in the bits above these. */
#define ADDRESS_MASK ((UINT64_C (1) << 48) - 1)

/* A register, or a word of the stack. */
typedef struct {
  uint64_t address;
  uint64_t value;
  bool is_return_address;
} Word;

typedef struct {
  uint64_t key;
  size_t stack_size;
  TF_VECTOR (Word) words; /* the registers come first */
  TfAddresses frames;
} Entry;

struct TfUnwindMemo {
  Entry entries[N_BUCKETS][BUCKET_SIZE];
  size_t n_added;
};

TfUnwindMemo *
tf_unwind_memo_new (void)
{
  return g_new0 (TfUnwindMemo, 1);
}

void
tf_unwind_memo_free (TfUnwindMemo *memo)
{
  for (size_t i = 0; i < N_BUCKETS; i++)
    for (size_t j = 0; j < BUCKET_SIZE; j++)
      {
        tf_vector_clear (&memo->entries[i][j].words);
        tf_vector_clear (&memo->entries[i][j].frames);
      }
  g_free (memo);
}

static uint64_t
read_word (const TfUnwindInput *input, uint64_t address)
{
  return tf_text_get_number (input->stack, address - input->stack_start, sizeof (uint64_t));
}

static bool
points_into_stack (const TfUnwindInput *input, uint64_t value)
{
  return value - input->stack_start < input->stack.length;
}

/* Unwinding reads all the registers that a frame has saved. Only return addresses, and pointers to
 * other frames, decide where it goes. */
static bool
fits (const Entry *entry, const TfUnwindInput *input)
{
  if (entry->key != input->key || entry->frames.length == 0 ||
      entry->stack_size != input->stack.length)
    return false;

  for (size_t i = 0; i < entry->words.length; i++)
    {
      const Word *word = &entry->words.items[i];
      uint64_t value = i < input->n_registers ? input->registers[i]
                                              : read_word (input, word->address);

      if (value != word->value && (word->is_return_address || points_into_stack (input, value) ||
                                   points_into_stack (input, word->value)))
        return false;
    }
  return true;
}

bool
tf_unwind_memo_recall (const TfUnwindMemo *memo, const TfUnwindInput *input, TfAddresses *addresses)
{
  const Entry *bucket = memo->entries[input->key % N_BUCKETS];

  for (const Entry *entry = bucket; entry < bucket + BUCKET_SIZE; entry++)
    if (fits (entry, input))
      {
        for (size_t i = 0; i < entry->frames.length; i++)
          tf_vector_push (addresses, entry->frames.items[i]);
        return true;
      }
  return false;
}

/* The frame of a caller is one byte before its return address. */
static void
add_word (Entry *entry, uint64_t address, uint64_t value)
{
  Word word = { .address = address, .value = value };

  for (size_t i = 0; i < entry->frames.length; i++)
    word.is_return_address |= ((value - entry->frames.items[i]) & ADDRESS_MASK) <= 1;
  tf_vector_push (&entry->words, word);
}

void
tf_unwind_memo_add (TfUnwindMemo *memo, const TfUnwindInput *input, const TfAddresses *reads,
                    const uint64_t *frames, size_t n_frames)
{
  Entry *entry = &memo->entries[input->key % N_BUCKETS][memo->n_added++ % BUCKET_SIZE];

  if (n_frames > MAX_FRAMES)
    return;

  entry->key = input->key;
  entry->stack_size = input->stack.length;
  entry->frames.length = 0;
  entry->words.length = 0;
  for (size_t i = 0; i < n_frames; i++)
    tf_vector_push (&entry->frames, frames[i]);
  for (size_t i = 0; i < input->n_registers; i++)
    add_word (entry, 0, input->registers[i]);
  for (size_t i = 0; i < reads->length; i++)
    add_word (entry, reads->items[i], read_word (input, reads->items[i]));
}
