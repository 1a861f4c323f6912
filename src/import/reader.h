/* What a format provides. A reader is fed the input in chunks and builds a recording. It consumes
 * whole records only, and is offered what it left again when more has arrived. That one shape
 * serves files, pipes, compression, progress, cancellation and cut-off input. */

#pragma once

#include "base/i18n.h"
#include "io/stream.h"
#include "model/recording.h"
#include "symbols/debuginfod.h"
#include "symbols/finder.h"

#define TF_MAX_FAULT_KINDS 8

#define TF_MAX_RECORD_MEGABYTES 256
#define TF_MAX_RECORD_SIZE ((size_t) TF_MAX_RECORD_MEGABYTES * 1024 * 1024)

/* A binary format can name a longer stack in a few bytes. */
#define TF_MAX_DEPTH 1000000

typedef struct TfFormat TfFormat;

/* Whether the first bytes of an input are of a format. */
typedef enum {
  TF_RECOGNITION_NO,
  TF_RECOGNITION_YES,
  TF_RECOGNITION_NEED_MORE,
} TfRecognition;

/* Whether an input can be read while it is written. */
typedef enum {
  TF_GROWTH_UNKNOWN, /* too little of it has been written to tell */
  TF_GROWTH_NONE,    /* it makes sense only as a whole */
  TF_GROWTH_LOG,     /* records are appended, and each counts for good */
  TF_GROWTH_DRAFT,   /* the same, until the writer completes the header and so replaces them */
} TfGrowth;

/* Zeroed memory gives the defaults. */
typedef struct {
  const TfFormat *format; /* NULL to find it from the content */
  bool one_column;        /* folded lines end in one weight, whatever they look like */
  unsigned n_threads;     /* 0 for one a core */
  size_t chunk_size;      /* 0 for the fastest; tests vary it */
  TfSymbolPaths symbol_paths;
  bool shows_inlined;  /* inlined calls become frames, where only debug information knows of them */
  bool splits_unknown; /* functions without a symbol are told apart, and all frames keep their
                          address */
  bool asks_debuginfod;
  TfDownloadWatch watch; /* whoever loads fills it in */
} TfReadSettings;

/* How often one kind of fault occurred, and at which line or byte first. */
typedef struct {
  size_t count;
  size_t first_position;
} TfFault;

/* The first member of each format's own reader. */
typedef struct {
  const TfFormat *format;
  const TfReadSettings *settings;
  const char *name; /* of the input, for messages */
  TfRecording *recording;

  /* If the input is a plain file, a reader may look ahead in it, or beside it. Else -1 and NULL. */
  int fd;
  const char *path;
  TfFileId file_id; /* of a regular file, even if it is compressed */

  bool is_growing;      /* more may be written, so an unfinished record is no fault */
  bool is_at_unwritten; /* what its last feed left is room that the writer has yet to fill */

  /* A format sets these if the input tells; see TfInputFile. */
  int64_t clock_offset;
  int64_t process_id;

  size_t position; /* how many lines, or bytes of a binary format, were consumed */
  TfFault faults[TF_MAX_FAULT_KINDS];
  GError *error; /* set if the input is no use at all */

  uint64_t name_bytes; /* of all names that it used, and of the long ones */
  uint64_t long_name_bytes;
} TfReader;

struct TfFormat {
  const char *name;
  size_t reader_size; /* the reader starts out zeroed */
  bool is_json;
  bool is_read_whole;           /* all of a file has to be in memory */
  bool has_wall_time;           /* its times count from 1970 */
  const TfFormat *other_layout; /* another layout that goes by the same name, or NULL */

  /* Judges the first bytes. It may ask for more unless @is_all says that no more will come. */
  TfRecognition (*recognize) (TfText head, bool is_all);

  /* Returns how many bytes of @text it consumed. */
  size_t (*feed) (TfReader *reader, TfText text, bool at_end);

  /* Settles what had to wait for the whole input, and warns about the faults. While the reader is
   * growing, it changes nothing but the recording, which then is a copy. */
  void (*finish) (TfReader *reader);

  /* Optional. Set up and free what the format adds to its reader. */
  void (*init) (TfReader *reader);
  void (*clear) (TfReader *reader);

  /* Optional, and lets a large file be read in parts at once. Returns where a record starts in
   * @text, which may begin anywhere, or NULL. */
  const char *(*find_record) (TfText text);

  /* Optional. Takes over what @later, the reader of the next part, has not yet put in its
   * recording. That is already merged, under the new @ids. */
  void (*absorb) (TfReader *reader, const TfReader *later, TfRenumbering ids);

  /* Optional, and lets an input be followed. */
  TfGrowth (*get_growth) (TfText head);

  /* Optional. Puts all that it has consumed in its recording, as far as that can be done yet. */
  void (*drain) (TfReader *reader);

  /* Optional, for a reader that holds ids of its recording. Frees what no sample uses any more. */
  void (*compact) (TfReader *reader);
};

/* Replaces the zeros that stand for defaults. */
void tf_read_settings_complete (TfReadSettings *settings);

/* @name and @settings are borrowed. */
TfReader *tf_reader_new (const TfFormat *format, const char *name, const TfReadSettings *settings);
void tf_reader_free (TfReader *reader);

/* How much to have buffered for the next feed, if the last one left @n_leftover bytes. */
size_t tf_reader_get_read_size (const TfReader *reader, size_t n_leftover);

/* Feeds it what @stream has buffered. */
bool tf_reader_feed (TfReader *reader, TfStream *stream, GError **error);

/* After the last feed: warns if @stream ended early. */
void tf_reader_check_stream (TfReader *reader, const TfStream *stream);

/* Returns the recording, with its file but not sealed. After this, the reader can only be freed. */
TfRecording *tf_reader_finish (TfReader *reader, GError **error);

/* The next three are for a reader whose input is growing. This one has it put all that it has
 * consumed in its recording, as far as that can be done yet. */
void tf_reader_drain (TfReader *reader);

/* Returns what finishing would give, but leaves the reader able to go on. */
TfRecording *tf_reader_preview (TfReader *reader, GError **error);

/* Frees what no sample uses any more. */
void tf_reader_compact (TfReader *reader);

/* The get_growth of a format whose files all are logs. */
TfGrowth tf_growth_of_log (TfText head);

/* Appends the work of the reader of the next part, whose positions count from @offset. */
void tf_reader_absorb (TfReader *reader, const TfReader *later, size_t offset);

/* Fails if @size bytes could not be gathered. */
bool tf_check_gathered_size (uint64_t size, GError **error);

/* For the feed of a format that can be read only when it is whole: keeps @text in @bytes. */
size_t tf_reader_gather (TfReader *reader, GString *bytes, TfText text);

/* An input can define a name once and refer to it any number of times, and each use costs the time
 * to read it, or even the memory of a copy. Returns @name, or an empty one if that has become too
 * much and the reader has failed. */
TfText tf_reader_use_name (TfReader *reader, TfText name);

/* Sets its error, unless it has one already, and returns false. */
bool tf_reader_fail (TfReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds a warning that starts with the input's name. */
void tf_reader_warn (TfReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);

static inline void
tf_fault_add (TfFault *fault, size_t count, size_t position)
{
  if (fault->count == 0)
    fault->first_position = position;
  fault->count += count;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfReader, tf_reader_free)
