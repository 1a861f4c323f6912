#include "io/decoder.h"

#include "base/i18n.h"

#define INPUT_SIZE ((size_t) 128 * 1024)

/* Real profiles shrink to a hundredth at best; only room that is filled with zeros does better. */
#define UNCHECKED_SIZE ((uint64_t) 128 * 1024 * 1024)
#define MAX_RATIO 500

typedef struct {
  TfStream stream;
  const TfCodec *codec;
  void *state;
  bool is_unfinished;
  bool may_hold_output; /* the codec may have more to write even without more input */
  uint64_t n_written;
} Decoder;

static bool
has_unpacked_too_much (const Decoder *self)
{
  const TfStream *file = self->stream.inner;

  while (file->inner != NULL)
    file = file->inner;
  return self->n_written >= UNCHECKED_SIZE && self->n_written / MAX_RATIO > file->position;
}

/* Converts what the inner stream has buffered. Returns whether that got any further. */
static bool
convert (Decoder *self, char *buffer, size_t size, size_t *n_written)
{
  TfConversion conversion = {
    .input = tf_stream_peek (self->stream.inner),
    .room = size,
    .is_unfinished = self->is_unfinished,
  };
  const char *reason;

  /* zstd takes it for damage if it is called again and again with nothing to do. */
  if (conversion.input.length == 0 && !self->may_hold_output)
    return false;

  conversion.output = buffer;
  reason = self->codec->convert (self->state, &conversion);
  if (reason != NULL)
    /* Translators: %s is the decompressor's own reason. */
    self->stream.damage = g_strdup_printf (_ ("the compressed data is damaged (%s)"), reason);

  tf_stream_consume (self->stream.inner, conversion.n_read);
  self->is_unfinished = conversion.is_unfinished;
  self->may_hold_output = conversion.is_unfinished && conversion.n_written > 0;
  *n_written = conversion.n_written;
  return conversion.n_read > 0 || conversion.n_written > 0 || reason != NULL;
}

static gssize
read_decoded (TfStream *stream, char *buffer, size_t size, GError **error)
{
  Decoder *self = (Decoder *) stream;
  TfStream *inner = stream->inner;
  size_t n_written = 0;

  while (n_written == 0 && stream->damage == NULL && !stream->would_block)
    {
      size_t n_buffered = tf_stream_peek (inner).length;

      if (convert (self, buffer, size, &n_written))
        continue;
      if (inner->at_end)
        {
          if (self->is_unfinished)
            stream->damage = g_strdup (_ ("the file is cut off"));
          break;
        }
      if (!tf_stream_fill (inner, INPUT_SIZE, error))
        return -1;
      stream->would_block = inner->would_block && tf_stream_peek (inner).length == n_buffered;
    }

  self->n_written += n_written;
  if (has_unpacked_too_much (self))
    {
      tf_fail (
          error, TF_ERROR_INPUT,
          _ ("it unpacks to more than %d times its size, the limit; if that is right, unpack it first"),
          MAX_RATIO);
      return -1;
    }
  return (gssize) n_written;
}

static void
finalize (TfStream *stream)
{
  Decoder *self = (Decoder *) stream;

  if (self->state != NULL)
    self->codec->free_state (self->state);
}

TfStream *
tf_decoder_new (TfStream *inner, const TfCodec *codec, void *state)
{
  Decoder *self = g_new (Decoder, 1);

  *self = (Decoder){
    .stream = { .read = read_decoded, .finalize = finalize, .inner = inner },
    .codec = codec,
    .state = state,
  };
  return &self->stream;
}
