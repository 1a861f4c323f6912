/* Bytes on their way to a reader: a file or a pipe, and the decoders stacked on it. A stream
 * buffers what was read but not yet consumed, so a reader can hold back a partial record without
 * copying it. */

#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "base/text.h"

/* A stream is never asked for fewer bytes than the longest character of UTF-8 has. */
#define TF_STREAM_MIN_READ 4

typedef struct TfStream TfStream;

struct TfStream {
  /* Returns how many bytes it put in @buffer, or -1 on failure. It returns 0 at the end, and also
   * when it sets @would_block. */
  gssize (*read) (TfStream *stream, char *buffer, size_t size, GError **error);
  void (*finalize) (TfStream *stream);

  TfStream *inner;  /* what a decoder reads from, which it owns */
  char *damage;     /* why a decoder stopped before the end of its data, if it did */
  bool at_end;      /* nothing follows the buffered bytes */
  bool would_block; /* the last fill fell short, because the writer has not yet written more */

  uint64_t position; /* how many bytes were consumed */
  char *buffer;
  size_t capacity;
  size_t start;
  size_t end;
};

/* Reads the bytes [@from, @to) of a regular file. @fd and @progress are borrowed. */
TfStream *tf_stream_new_for_range (int fd, uint64_t from, uint64_t to, TfProgress *progress);

/* Reads a pipe, or anything else that cannot seek. */
TfStream *tf_stream_new_for_gio (GInputStream *input, TfProgress *progress,
                                 GCancellable *cancellable);

/* Takes @inner, which must never have to wait for a writer, and reads it on another thread. Its
 * damage may be asked for only at the end. */
TfStream *tf_stream_new_ahead (TfStream *inner);

/* Replaces *@stream with one that undoes its gzip, zstd and UTF-16, drops a byte order mark, and
 * turns lines that end in CR alone into ordinary ones. */
bool tf_stream_decode (TfStream **stream, GError **error);

/* Whether @text starts like gzip or zstd. */
bool tf_is_packed (TfText text);

/* Unpacks such a text, or one of zlib, but not much more of it than @limit bytes. @is_whole tells
 * whether that is all, within the limit and without damage. */
GBytes *tf_unpack (TfText packed, size_t limit, bool *is_whole);

/* Reads until at least @length bytes are buffered, or the stream ends or would block. */
bool tf_stream_fill (TfStream *stream, size_t length, GError **error);

/* Why the stream ended early, as a phrase for a warning, or NULL if it is whole. */
const char *tf_stream_get_damage (const TfStream *stream);

void tf_stream_free (TfStream *stream);

/* The buffered bytes, valid until the next fill. */
static inline TfText
tf_stream_peek (const TfStream *stream)
{
  return (TfText){ stream->buffer != NULL ? stream->buffer + stream->start : "",
                   stream->end - stream->start };
}

static inline void
tf_stream_consume (TfStream *stream, size_t length)
{
  stream->start += length;
  stream->position += length;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfStream, tf_stream_free)
