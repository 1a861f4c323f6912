/* The decoders that tf_stream_decode() stacks on a stream. */

#include "base/i18n.h"
#include "io/stream.h"

#include <errno.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#define INPUT_SIZE ((size_t) 128 * 1024)

/* Enough for any real file; an archive that contains itself stops here. */
#define MAX_LAYERS 4

/* Real profiles shrink to a hundredth at best; only room that is filled with zeros does better. */
#define FREE_MEGABYTES 128
#define MAX_RATIO 500

/* The longest UTF-8 character, which a decoder must be able to write in one piece. */
#define MAX_CHARACTER 4

#define LINE_END_HEAD_SIZE ((size_t) 64 * 1024)

#define GZIP_MAGIC TF_TEXT ("\x1f\x8b")

typedef struct Decoder Decoder;

typedef struct {
  char *data;
  size_t room;
} Output;

struct Decoder {
  TfStream stream;

  /* Advances @input and @output as far as it can. Returns a phrase for bad data, else NULL. */
  const char *(*step) (Decoder *self, TfText *input, Output *output);
  bool is_unfinished;
  uint64_t n_written;

  z_stream zlib;
  ZSTD_DStream *zstd;
  GIConv iconv;
  char pending[MAX_CHARACTER];
  size_t n_pending;
};

static void
advance (TfText *input, size_t n_read, Output *output, size_t n_written)
{
  *input = tf_text_skip (*input, n_read);
  output->data += n_written;
  output->room -= n_written;
}

static const char *
step_gzip (Decoder *self, TfText *input, Output *output)
{
  z_stream *zlib = &self->zlib;
  uInt room = (uInt) MIN (output->room, G_MAXINT);
  int status;

  /* Tapes and some loggers pad the last member with zeros. */
  while (!self->is_unfinished && input->length > 0 && input->data[0] == '\0')
    *input = tf_text_skip (*input, 1);
  if (!self->is_unfinished && input->length == 0)
    return NULL;

  zlib->next_in = (const Bytef *) input->data;
  zlib->avail_in = (uInt) input->length;
  zlib->next_out = (Bytef *) output->data;
  zlib->avail_out = room;
  status = inflate (zlib, Z_NO_FLUSH);
  advance (input, input->length - zlib->avail_in, output, room - zlib->avail_out);

  self->is_unfinished = status != Z_STREAM_END;
  if (status == Z_STREAM_END)
    inflateReset (zlib);
  else if (status != Z_OK && status != Z_BUF_ERROR)
    return zlib->msg != NULL ? zlib->msg : zError (status);
  return NULL;
}

static const char *
step_zstd (Decoder *self, TfText *input, Output *output)
{
  ZSTD_inBuffer from = { input->data, input->length, 0 };
  ZSTD_outBuffer to = { output->data, output->room, 0 };
  size_t status;

  if (!self->is_unfinished && input->length == 0)
    return NULL;

  status = ZSTD_decompressStream (self->zstd, &to, &from);
  advance (input, from.pos, output, to.pos);
  self->is_unfinished = status != 0;
  return ZSTD_isError (status) ? ZSTD_getErrorName (status) : NULL;
}

/* Converts into @output, and says whether it stopped at a lone surrogate. */
static bool
convert_utf16 (Decoder *self, TfText *input, Output *output)
{
  size_t status = g_iconv (self->iconv, (char **) &input->data, &input->length, &output->data,
                           &output->room);

  return status == (size_t) -1 && errno == EILSEQ;
}

static const char *
step_utf16 (Decoder *self, TfText *input, Output *output)
{
  const TfText replacement = TF_TEXT ("\uFFFD");
  const char *start = output->data;
  size_t count;

  if (self->n_pending == 0)
    convert_utf16 (self, input, output);

  /* What stands in the way is too wide for @output, or no character at all. */
  if (self->n_pending == 0 && output->data == start)
    {
      Output aside = { self->pending, sizeof self->pending };

      if (convert_utf16 (self, input, &aside) && aside.data == self->pending)
        {
          memcpy (aside.data, replacement.data, replacement.length);
          advance (input, 2, &aside, replacement.length);
        }
      self->n_pending = sizeof self->pending - aside.room;
    }

  count = MIN (self->n_pending, output->room);
  memcpy (output->data, self->pending, count);
  advance (input, 0, output, count);
  self->n_pending -= count;
  memmove (self->pending, self->pending + count, self->n_pending);

  self->is_unfinished = input->length > 0;
  return NULL;
}

static const char *
step_line_ends (Decoder *self, TfText *input, Output *output)
{
  size_t count = MIN (input->length, output->room);

  for (size_t i = 0; i < count; i++)
    output->data[i] = (char) (input->data[i] == '\r' ? '\n' : input->data[i]);
  advance (input, count, output, count);
  return NULL;
}

static bool
check_ratio (const Decoder *self, GError **error)
{
  const TfStream *file = self->stream.source;

  while (file->source != NULL)
    file = file->source;
  return self->n_written >> 20 < FREE_MEGABYTES || self->n_written / MAX_RATIO <= file->position ||
         tf_fail (
             error, TF_ERROR_INPUT,
             _ ("it unpacks to more than %d times its size, the limit; if that is right, unpack it first"),
             MAX_RATIO);
}

static gssize
read_decoded (TfStream *stream, char *buffer, size_t size, GError **error)
{
  Decoder *self = (Decoder *) stream;
  Output output = { buffer, size };

  while (stream->damage == NULL && !stream->is_dry && output.data == buffer)
    {
      TfText input = tf_stream_peek (stream->source);
      size_t n_offered = input.length;
      const char *fault = self->step (self, &input, &output);

      tf_stream_consume (stream->source, n_offered - input.length);
      if (fault != NULL)
        /* Translators: %s is the decompressor's own reason. */
        stream->damage = g_strdup_printf (_ ("the compressed data is damaged (%s)"), fault);
      else if (output.data != buffer || input.length < n_offered)
        continue;
      else if (!stream->source->at_end)
        {
          if (!tf_stream_fill (stream->source, INPUT_SIZE, error))
            return -1;
          stream->is_dry = stream->source->is_dry &&
                           tf_stream_peek (stream->source).length == n_offered;
        }
      else if (self->is_unfinished)
        stream->damage = g_strdup (_ ("the file is cut off"));
      else
        break;
    }
  self->n_written += (uint64_t) (output.data - buffer);
  return check_ratio (self, error) ? output.data - buffer : -1;
}

static void
finalize_decoder (TfStream *stream)
{
  Decoder *self = (Decoder *) stream;

  if (self->step == step_gzip)
    inflateEnd (&self->zlib);
  g_clear_pointer (&self->zstd, ZSTD_freeDStream);
  g_clear_pointer (&self->iconv, g_iconv_close);
}

static Decoder *
push_decoder (TfStream **stream, const char *(*step) (Decoder *, TfText *, Output *) )
{
  Decoder *self = g_new0 (Decoder, 1);

  self->stream =
      (TfStream){ .read = read_decoded, .finalize = finalize_decoder, .source = *stream };
  self->step = step;
  *stream = &self->stream;
  return self;
}

/* pzstd and other tools start with a frame that holds no data. */
static bool
is_zstd (TfText head)
{
  uint32_t magic = 0;

  memcpy (&magic, head.data, MIN (head.length, sizeof magic));
  magic = GUINT32_FROM_LE (magic);
  return magic == ZSTD_MAGICNUMBER ||
         (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static bool
push_decompressor (TfStream **stream)
{
  TfText head = tf_stream_peek (*stream);

  if (tf_text_has_prefix (head, GZIP_MAGIC))
    inflateInit2 (&push_decoder (stream, step_gzip)->zlib, MAX_WBITS + 16);
  else if (is_zstd (head))
    push_decoder (stream, step_zstd)->zstd = ZSTD_createDStream ();
  else
    return false;
  return true;
}

static bool
consume_mark (TfStream *stream, TfText mark)
{
  if (!tf_text_has_prefix (tf_stream_peek (stream), mark))
    return false;
  tf_stream_consume (stream, mark.length);
  return true;
}

static bool
decode_encoding (TfStream **stream, GError **error)
{
  const char *encoding = NULL;
  GIConv iconv;

  if (consume_mark (*stream, TF_TEXT ("\xff\xfe")))
    encoding = "UTF-16LE";
  else if (consume_mark (*stream, TF_TEXT ("\xfe\xff")))
    encoding = "UTF-16BE";
  else
    consume_mark (*stream, TF_BYTE_ORDER_MARK);
  if (encoding == NULL)
    return true;

  iconv = g_iconv_open ("UTF-8", encoding);
  if ((intptr_t) iconv == -1)
    return tf_fail (error, TF_ERROR_INPUT, _ ("this system cannot convert text from %s"), encoding);
  push_decoder (stream, step_utf16)->iconv = iconv;
  return true;
}

static bool
decode_line_ends (TfStream **stream, GError **error)
{
  TfText head;

  if (!tf_stream_fill (*stream, LINE_END_HEAD_SIZE, error))
    return false;

  /* Binary formats have a NUL early on. The last byte may be the first of a CRLF. */
  head = tf_stream_peek (*stream);
  if (head.length > 0 && memchr (head.data, '\n', head.length) == NULL &&
      memchr (head.data, '\0', head.length) == NULL &&
      memchr (head.data, '\r', head.length - 1) != NULL)
    push_decoder (stream, step_line_ends);
  return true;
}

bool
tf_stream_decode (TfStream **stream, GError **error)
{
  const size_t magic_size = 4;

  for (unsigned layer = 0;; layer++)
    {
      if (!tf_stream_fill (*stream, magic_size, error))
        return false;
      if (layer == MAX_LAYERS || !push_decompressor (stream))
        break;
    }
  return decode_encoding (stream, error) && decode_line_ends (stream, error);
}
