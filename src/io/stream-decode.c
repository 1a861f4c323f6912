/* Chooses the decoders for a stream from its first bytes. */

#include "base/i18n.h"
#include "io/decoder.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

/* Enough for any real file; an archive that contains itself stops here. */
#define MAX_LAYERS 4

#define MAGIC_SIZE 4
#define GZIP_MAGIC TF_TEXT ("\x1f\x8b")
#define GZIP_WINDOW_BITS (MAX_WBITS + 32) /* this takes the header of zlib too */

#define UTF16_UNIT_SIZE 2
#define REPLACEMENT_CHARACTER 0xfffd

#define LINE_END_HEAD_SIZE ((size_t) 64 * 1024)
#define UNPACKING_STEP ((size_t) 64 * 1024)

/* This calls zlib itself because GZlibDecompressor, when it meets damage, does not tell how much it
 * had unpacked before. A small file with a wrong checksum would give nothing at all. */
static const char *
convert_gzip (void *state, TfConversion *conversion)
{
  z_stream *zlib = state;
  int status;

  /* Tapes and some loggers pad the last member with zeros. */
  while (!conversion->is_unfinished && conversion->n_read < conversion->input.length &&
         conversion->input.data[conversion->n_read] == '\0')
    conversion->n_read++;
  if (conversion->n_read > 0)
    return NULL;

  zlib->next_in = (const Bytef *) conversion->input.data;
  zlib->avail_in = (uInt) conversion->input.length;
  zlib->next_out = (Bytef *) conversion->output;
  zlib->avail_out = (uInt) MIN (conversion->room, G_MAXINT);
  status = inflate (zlib, Z_NO_FLUSH);

  conversion->n_read = conversion->input.length - zlib->avail_in;
  conversion->n_written = (size_t) ((char *) zlib->next_out - conversion->output);
  conversion->is_unfinished = status != Z_STREAM_END;
  if (status == Z_STREAM_END)
    inflateReset (zlib);
  else if (status != Z_OK && status != Z_BUF_ERROR)
    return zlib->msg != NULL ? zlib->msg : zError (status);
  return NULL;
}

static z_stream *
gzip_state_new (void)
{
  z_stream *zlib = g_new0 (z_stream, 1);

  inflateInit2 (zlib, GZIP_WINDOW_BITS);
  return zlib;
}

static void
gzip_state_free (void *state)
{
  inflateEnd (state);
  g_free (state);
}

static const char *
convert_zstd (void *state, TfConversion *conversion)
{
  ZSTD_inBuffer input = { .src = conversion->input.data, .size = conversion->input.length };
  ZSTD_outBuffer output = { .dst = conversion->output, .size = conversion->room };
  size_t status = ZSTD_decompressStream (state, &output, &input);

  conversion->n_read = input.pos;
  conversion->n_written = output.pos;
  conversion->is_unfinished = status != 0;
  return ZSTD_isError (status) ? ZSTD_getErrorName (status) : NULL;
}

static void
zstd_state_free (void *state)
{
  ZSTD_freeDStream (state);
}

static const char *
convert_utf16 (void *converter, TfConversion *conversion)
{
  g_autoptr (GError) error = NULL;

  g_converter_convert (converter, conversion->input.data, conversion->input.length,
                       conversion->output, conversion->room, G_CONVERTER_NO_FLAGS,
                       &conversion->n_read, &conversion->n_written, &error);

  /* Half of a surrogate pair is repaired, as invalid UTF-8 is. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
    {
      conversion->n_read = UTF16_UNIT_SIZE;
      conversion->n_written = (size_t) g_unichar_to_utf8 (REPLACEMENT_CHARACTER,
                                                          conversion->output);
    }
  conversion->is_unfinished = conversion->n_read < conversion->input.length;
  return NULL;
}

static const char *
convert_line_ends (void *state, TfConversion *conversion)
{
  size_t count = MIN (conversion->input.length, conversion->room);

  memcpy (conversion->output, conversion->input.data, count);
  for (size_t i = 0; i < count; i++)
    if (conversion->output[i] == '\r')
      conversion->output[i] = '\n';
  conversion->n_read = count;
  conversion->n_written = count;
  return NULL;
}

static const TfCodec gzip_codec = { .convert = convert_gzip, .free_state = gzip_state_free };
static const TfCodec zstd_codec = { .convert = convert_zstd, .free_state = zstd_state_free };
static const TfCodec utf16_codec = { .convert = convert_utf16, .free_state = g_object_unref };
static const TfCodec line_end_codec = { .convert = convert_line_ends };

/* pzstd and other tools start with a skippable frame, which holds no data. */
static bool
is_zstd (TfText head)
{
  uint32_t magic = 0;

  memcpy (&magic, head.data, MIN (head.length, sizeof magic));
  magic = GUINT32_FROM_LE (magic);
  return magic == ZSTD_MAGICNUMBER ||
         (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

bool
tf_is_packed (TfText text)
{
  return tf_text_has_prefix (text, GZIP_MAGIC) || is_zstd (text);
}

/* Takes @packed, which starts with @head. */
static TfStream *
unpacker_new (TfStream *packed, TfText head)
{
  if (is_zstd (head))
    return tf_decoder_new (packed, &zstd_codec, ZSTD_createDStream ());
  return tf_decoder_new (packed, &gzip_codec, gzip_state_new ());
}

GBytes *
tf_unpack (TfText packed, size_t limit, bool *is_whole)
{
  g_autoptr (GInputStream) memory =
      g_memory_input_stream_new_from_data (packed.data, (gssize) packed.length, NULL);
  g_autoptr (TfStream) stream = unpacker_new (tf_stream_new_for_gio (memory, NULL, NULL), packed);
  GByteArray *unpacked = g_byte_array_new ();

  while (!stream->at_end && unpacked->len <= limit && tf_stream_fill (stream, UNPACKING_STEP, NULL))
    {
      TfText part = tf_stream_peek (stream);

      g_byte_array_append (unpacked, (const uint8_t *) part.data, (guint) part.length);
      tf_stream_consume (stream, part.length);
    }
  *is_whole = stream->at_end && unpacked->len <= limit && tf_stream_get_damage (stream) == NULL;
  return g_byte_array_free_to_bytes (unpacked);
}

static bool
decode_compression (TfStream **stream, GError **error)
{
  for (unsigned layer = 0; layer < MAX_LAYERS; layer++)
    {
      if (!tf_stream_fill (*stream, MAGIC_SIZE, error))
        return false;

      if (!tf_is_packed (tf_stream_peek (*stream)))
        return true;
      *stream = unpacker_new (*stream, tf_stream_peek (*stream));
    }
  return tf_stream_fill (*stream, MAGIC_SIZE, error);
}

static bool
consume_mark (TfStream *stream, TfText mark)
{
  if (!tf_text_has_prefix (tf_stream_peek (stream), mark))
    return false;
  tf_stream_consume (stream, mark.length);
  return true;
}

/* Text is UTF-8 unless a byte order mark says that it is UTF-16. */
static bool
decode_encoding (TfStream **stream, GError **error)
{
  GCharsetConverter *converter;

  if (consume_mark (*stream, TF_TEXT ("\xff\xfe")))
    converter = g_charset_converter_new ("UTF-8", "UTF-16LE", error);
  else if (consume_mark (*stream, TF_TEXT ("\xfe\xff")))
    converter = g_charset_converter_new ("UTF-8", "UTF-16BE", error);
  else
    {
      consume_mark (*stream, TF_BYTE_ORDER_MARK);
      return true;
    }

  if (converter == NULL)
    return false;
  *stream = tf_decoder_new (*stream, &utf16_codec, converter);
  return true;
}

/* Lines end in CR if the text starts with some, and with no LF. A NUL marks a binary format. */
static bool
decode_line_ends (TfStream **stream, GError **error)
{
  TfText head;

  if (!tf_stream_fill (*stream, LINE_END_HEAD_SIZE, error))
    return false;

  head = tf_stream_peek (*stream);
  if (head.length == 0 || tf_text_contains (head, '\n') || tf_text_contains (head, '\0'))
    return true;

  /* The last byte may be the first half of a CRLF. */
  if (tf_text_contains (tf_text_drop (head, 1), '\r'))
    *stream = tf_decoder_new (*stream, &line_end_codec, NULL);
  return true;
}

bool
tf_stream_decode (TfStream **stream, GError **error)
{
  return decode_compression (stream, error) && decode_encoding (stream, error) &&
         decode_line_ends (stream, error);
}
