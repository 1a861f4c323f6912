/* A stream that is read on a thread of its own, so that unpacking and parsing overlap. */

#include "io/stream.h"

#define BLOCK_SIZE ((size_t) 256 * 1024)
#define N_BLOCKS 8

typedef struct {
  gssize length; /* 0 at the end, and -1 on failure */
  GError *error;
  char bytes[BLOCK_SIZE];
} Block;

typedef struct {
  TfStream stream;
  GThread *thread;
  GAsyncQueue *empty;
  GAsyncQueue *full;
  atomic_bool is_closed;

  Block *block; /* that is being handed out */
  size_t offset;
} Ahead;

static void *
run (void *data)
{
  Ahead *self = data;
  TfStream *inner = self->stream.inner;

  for (gssize length = 1; length > 0;)
    {
      Block *block = g_async_queue_pop (self->empty);
      TfText buffered = tf_stream_peek (inner);

      length = (gssize) MIN (buffered.length, BLOCK_SIZE);
      memcpy (block->bytes, buffered.data, (size_t) length);
      tf_stream_consume (inner, (size_t) length);
      if (self->is_closed)
        length = 0;
      else if (length == 0 && !inner->at_end)
        length = inner->read (inner, block->bytes, BLOCK_SIZE, &block->error);
      block->length = length;
      g_async_queue_push (self->full, block);
    }
  return NULL;
}

static gssize
read_ahead (TfStream *stream, char *buffer, size_t size, GError **error)
{
  Ahead *self = (Ahead *) stream;

  if (self->block != NULL && self->block->length > 0 &&
      self->offset == (size_t) self->block->length)
    g_async_queue_push (self->empty, g_steal_pointer (&self->block));
  if (self->block == NULL)
    {
      self->block = g_async_queue_pop (self->full);
      self->offset = 0;
    }
  if (self->block->length < 0)
    {
      g_propagate_error (error, g_error_copy (self->block->error));
      return -1;
    }

  size = MIN (size, (size_t) self->block->length - self->offset);
  memcpy (buffer, self->block->bytes + self->offset, size);
  self->offset += size;
  return (gssize) size;
}

static void
block_free (void *block)
{
  g_clear_error (&((Block *) block)->error);
  g_free (block);
}

static void
add_block (Ahead *self)
{
  Block *block = g_new (Block, 1);

  block->error = NULL;
  g_async_queue_push (self->empty, block);
}

static void
finalize (TfStream *stream)
{
  Ahead *self = (Ahead *) stream;

  self->is_closed = true;
  add_block (self);
  g_thread_join (self->thread);
  g_clear_pointer (&self->block, block_free);
  g_async_queue_unref (self->empty);
  g_async_queue_unref (self->full);
}

TfStream *
tf_stream_new_ahead (TfStream *inner)
{
  Ahead *self = g_new (Ahead, 1);

  *self = (Ahead){
    .stream = { .read = read_ahead, .finalize = finalize, .inner = inner },
    .empty = g_async_queue_new_full (block_free),
    .full = g_async_queue_new_full (block_free),
  };
  for (size_t i = 0; i < N_BLOCKS; i++)
    add_block (self);
  self->thread = g_thread_new ("unpack", run, self);
  return &self->stream;
}
