#include "follow/log.h"

#include "import/file.h"
#include "import/format-table.h"

/* No header is longer, and no format can be mistaken for another after this. */
#define SURE_HEAD_SIZE 1024

TfLog *
tf_log_new (TfLogContext *context, int fd, const char *name, const char *path)
{
  TfLog *self = g_new (TfLog, 1);

  *self = (TfLog){ context, g_strdup (name), g_strdup (path),
                   tf_tail_new (fd, path != NULL, context->progress) };
  return self;
}

static void
drop_reader (TfLog *self)
{
  g_clear_pointer (&self->reader, tf_reader_free);
  g_clear_pointer (&self->stream, tf_stream_free);
  self->held = 0;
}

void
tf_log_free (TfLog *self)
{
  drop_reader (self);
  g_clear_pointer (&self->whole, tf_recording_unref);
  tf_ages_clear (&self->ages);
  tf_tail_free (self->tail);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self->name);
  g_free (self);
}

static void
give_up (TfLog *self)
{
  g_prefix_error (&self->error, "%s: ", self->name);
  self->is_hopeless = self->context->has_news = true;
  drop_reader (self);
}

/* While it is half written, the last good reading stays. */
static void
read_whole (TfLog *self)
{
  TfLogContext *context = self->context;
  g_autoptr (TfInput) input = tf_input_new_for_path (self->path);
  TfRecording *recording = tf_file_read (input, &context->settings, context->progress,
                                         context->cancellable, &self->error);

  context->has_news = true;
  if (recording == NULL)
    return;
  g_clear_pointer (&self->whole, tf_recording_unref);
  self->whole = recording;
  tf_ages_clear (&self->ages);
}

static TfGrowth
get_growth (const TfLog *self, const TfFormat *format)
{
  TfGrowth growth = format->get_growth != NULL ? format->get_growth (tf_stream_peek (self->stream))
                                               : TF_GROWTH_NONE;

  return growth == TF_GROWTH_UNKNOWN && !self->stream->would_block ? TF_GROWTH_NONE : growth;
}

/* For a head that is too short to be sure of. Its last line may be half written. */
static const TfFormat *
guess_format (const TfLog *self)
{
  TfText head = tf_stream_peek (self->stream);
  const TfFormat *format = tf_format_guess (
      tf_text_drop (head, tf_text_after_last (head, '\n').length));

  return format != NULL ? format : tf_format_guess (head);
}

static const TfFormat *
find_format (TfLog *self)
{
  const TfFormat *format;

  self->stream = tf_tail_open (self->tail);
  if (!tf_stream_decode (&self->stream, &self->error))
    return NULL;
  format = tf_format_detect (self->stream, self->context->settings.format, &self->error);
  self->is_tentative = self->stream->would_block &&
                       (format == NULL || tf_stream_peek (self->stream).length < SURE_HEAD_SIZE);
  return format == NULL && self->error == NULL ? guess_format (self) : format;
}

static void
start_over (TfLog *self)
{
  const TfFormat *format;

  drop_reader (self);
  g_clear_error (&self->error);
  self->is_hopeless = false;

  format = find_format (self);
  self->growth = format != NULL ? get_growth (self, format) : TF_GROWTH_UNKNOWN;
  if (self->error != NULL)
    give_up (self);
  else if (format == NULL && tf_stream_peek (self->stream).length >= SURE_HEAD_SIZE)
    {
      tf_fail (&self->error, TF_ERROR_NOT_A_PROFILE, _ ("%s: does not look like a profile so far"),
               self->name);
      self->context->has_news = true;
    }
  else if (self->growth == TF_GROWTH_NONE && self->path != NULL)
    {
      g_clear_pointer (&self->stream, tf_stream_free);
      read_whole (self);
    }
  else if (format != NULL && self->growth != TF_GROWTH_UNKNOWN)
    {
      if (self->whole != NULL)
        tf_ages_clear (&self->ages);
      g_clear_pointer (&self->whole, tf_recording_unref);
      self->reader = tf_reader_new (format, self->name, &self->context->settings);
      if (self->path != NULL && self->stream->inner == NULL)
        self->reader->fd = tf_tail_get_fd (self->tail);

      self->is_tentative |= self->growth == TF_GROWTH_NONE && self->stream->would_block;
      if (!self->is_tentative)
        tf_tail_commit (self->tail);
    }
}

static TfRecording *
get_recording (const TfLog *self)
{
  return self->reader != NULL ? self->reader->recording : self->whole;
}

/* A long backlog is not held in memory either. */
static void
trim (TfLog *self)
{
  const TfRecording *recording = self->reader->recording;

  if (self->context->duration > 0 && self->growth != TF_GROWTH_NONE &&
      recording->samples.length + recording->spans.length > self->n_trimmed * 2)
    tf_log_forget (self, tf_log_settle (self));
}

/* Returns whether there may be more to read at once. */
static bool
read_chunk (TfLog *self, bool catches_up)
{
  TfStream *stream = self->stream;
  TfReader *reader = self->reader;
  uint64_t position = stream->position;

  /* A guess holds only for the bytes that it was made from. */
  if (g_cancellable_set_error_if_cancelled (self->context->cancellable, &self->error) ||
      (!self->is_tentative &&
       !tf_stream_fill (stream, tf_reader_get_appetite (reader, self->held), &self->error)))
    return false;
  if (stream->would_block && !catches_up && tf_stream_peek (stream).length < self->held * 2)
    return false;

  reader->is_growing = !stream->at_end && !tf_tail_has_ended (self->tail);
  if (!tf_reader_feed (reader, stream, &self->error))
    return false;
  if (reader->is_at_unwritten)
    tf_tail_unread (self->tail, stream);
  self->held = tf_stream_peek (stream).length;
  self->context->has_news |= stream->position != position || stream->at_end;
  trim (self);

  if (stream->at_end)
    {
      tf_reader_check_stream (reader, stream);
      self->has_ended = true;
    }
  return !stream->at_end && !stream->would_block && !reader->is_at_unwritten;
}

static bool
is_committed (const TfLog *self)
{
  return self->reader != NULL && !self->is_tentative;
}

static void
read_on (TfLog *self, bool has_changed, bool catches_up)
{
  uint64_t limit;

  if (has_changed && !is_committed (self))
    start_over (self);
  if (self->reader == NULL)
    return;

  /* A pipe may never run dry. */
  limit = self->stream->position + (catches_up ? TF_PIPE_SIZE : 0);
  while (read_chunk (self, catches_up) && (self->path != NULL || self->stream->position < limit))
    ;
  if (self->error != NULL)
    give_up (self);
}

void
tf_log_read (TfLog *self, bool catches_up)
{
  if (!self->has_ended)
    read_on (self, tf_tail_refresh (self->tail), catches_up);
}

void
tf_log_end (TfLog *self)
{
  bool has_changed = tf_tail_refresh (self->tail);

  if (self->has_ended || self->path == NULL)
    return;
  tf_tail_end (self->tail);
  read_on (self, has_changed || self->growth != TF_GROWTH_NONE, true);
}

bool
tf_log_is_outdated (const TfLog *self)
{
  return self->reader != NULL && !tf_tail_is_intact (self->tail);
}

TfClocks
tf_log_settle (TfLog *self)
{
  if (self->reader != NULL && self->reader->is_growing)
    tf_reader_drain (self->reader);
  if (get_recording (self) != NULL)
    tf_ages_note (&self->ages, get_recording (self));
  return self->ages.newest;
}

/* The reader of a format that does not grow may yet refer to any sample. */
void
tf_log_forget (TfLog *self, TfClocks newest)
{
  TfRecording *recording = get_recording (self);
  bool needs_compacting;

  if (self->context->duration == 0 ||
      (self->whole == NULL && (!is_committed (self) || self->growth == TF_GROWTH_NONE)))
    return;

  needs_compacting = tf_ages_forget (&self->ages, recording, newest, self->context->duration);
  self->n_trimmed = recording->samples.length + recording->spans.length;
  if (needs_compacting && self->whole != NULL)
    tf_recording_compact (&self->whole);
  else if (needs_compacting)
    tf_reader_compact (self->reader);
}

TfRecording *
tf_log_preview (TfLog *self, TfClocks newest)
{
  g_auto (TfAges) ages = { 0 };
  TfRecording *preview;

  if (self->whole != NULL)
    return tf_recording_copy (self->whole);
  if (self->reader == NULL || self->growth == TF_GROWTH_NONE)
    return NULL;

  preview = tf_reader_preview (self->reader, NULL);
  if (preview != NULL && self->is_tentative && self->context->duration > 0)
    {
      tf_ages_append (&ages, &self->ages, preview);
      tf_ages_forget (&ages, preview, newest, self->context->duration);
    }
  return preview;
}

TfRecording *
tf_log_take (TfLog *self)
{
  TfRecording *recording = g_steal_pointer (&self->whole);

  if (self->reader != NULL && (self->has_ended || self->growth != TF_GROWTH_NONE))
    {
      recording = tf_reader_finish (self->reader, &self->error);
      if (recording == NULL)
        give_up (self);
    }
  if (recording != NULL)
    tf_ages_note (&self->ages, recording);
  drop_reader (self);
  return recording;
}
