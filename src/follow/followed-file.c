#include "follow/followed-file.h"

#include "import/file.h"
#include "import/format-table.h"

/* With fewer bytes than this, the format is only a guess: a header may be incomplete, or one format
 * may still look like another. */
#define SURE_HEAD_SIZE 1024

TfFollowedFile *
tf_followed_file_new (TfFollowContext *context, int fd, const char *name, const char *path)
{
  TfFollowedFile *self = g_new (TfFollowedFile, 1);

  *self = (TfFollowedFile){
    .context = context,
    .name = g_strdup (name),
    .path = g_strdup (path),
    .bytes = tf_growing_file_new (fd, path != NULL, context->progress),
  };
  return self;
}

static void
drop_reader (TfFollowedFile *self)
{
  g_clear_pointer (&self->reader, tf_reader_free);
  g_clear_pointer (&self->stream, tf_stream_free);
  self->n_leftover = 0;
}

void
tf_followed_file_free (TfFollowedFile *self)
{
  drop_reader (self);
  g_clear_pointer (&self->whole, tf_recording_unref);
  tf_retention_clear (&self->retention);
  tf_settling_clear (&self->settling);
  tf_growing_file_free (self->bytes);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self->name);
  g_free (self);
}

static void
give_up (TfFollowedFile *self)
{
  g_prefix_error (&self->error, "%s: ", self->name);
  self->has_failed_for_good = true;
  self->context->has_news = true;
  drop_reader (self);
}

/* If the file cannot be read, perhaps because it is half written, what it held before is kept. */
static void
read_whole (TfFollowedFile *self)
{
  TfFollowContext *context = self->context;
  g_autoptr (TfInput) input = tf_input_new_for_path (self->path);
  TfRecording *recording = tf_file_read (input, &context->settings, context->progress,
                                         context->cancellable, &self->error);

  context->has_news = true;
  if (recording == NULL)
    return;
  g_clear_pointer (&self->whole, tf_recording_unref);
  self->whole = recording;
  tf_retention_clear (&self->retention);
}

static TfGrowth
get_growth (const TfFollowedFile *self, const TfFormat *format)
{
  TfGrowth growth;

  if (format->get_growth == NULL)
    return TF_GROWTH_NONE;
  growth = format->get_growth (tf_stream_peek (self->stream));
  if (growth == TF_GROWTH_UNKNOWN && !self->stream->would_block)
    return TF_GROWTH_NONE;
  return growth;
}

/* Too little has been written to be sure of the format, so this takes the bytes for a whole file.
 * It first tries without the last line, which may be half written. */
static const TfFormat *
guess_format (const TfFollowedFile *self)
{
  TfText head = tf_stream_peek (self->stream);
  const TfFormat *format = tf_format_guess (
      tf_text_drop (head, tf_text_after_last (head, '\n').length));

  return format != NULL ? format : tf_format_guess (head);
}

static const TfFormat *
find_format (TfFollowedFile *self)
{
  const TfFormat *format;

  self->stream = tf_growing_file_open (self->bytes);
  if (!tf_stream_decode (&self->stream, &self->error))
    return NULL;
  format = tf_format_detect (self->stream, self->context->settings.format, &self->error);
  self->is_tentative = self->stream->would_block &&
                       (format == NULL || tf_stream_peek (self->stream).length < SURE_HEAD_SIZE);
  return format == NULL && self->error == NULL ? guess_format (self) : format;
}

/* Finds the format again, and starts reading from the first byte. */
static void
start_over (TfFollowedFile *self)
{
  const TfFormat *format;

  drop_reader (self);
  g_clear_error (&self->error);
  self->has_failed_for_good = false;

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
        tf_retention_clear (&self->retention);
      g_clear_pointer (&self->whole, tf_recording_unref);
      self->reader = tf_reader_new (format, self->name, &self->context->settings);
      self->reader->file_id = tf_file_identify (tf_growing_file_get_fd (self->bytes));
      if (self->path != NULL && self->stream->inner == NULL)
        self->reader->fd = tf_growing_file_get_fd (self->bytes);

      self->is_tentative |= self->growth == TF_GROWTH_NONE && self->stream->would_block;
      if (!self->is_tentative)
        tf_growing_file_commit (self->bytes);
    }
}

static TfRecording *
get_recording (const TfFollowedFile *self)
{
  return self->reader != NULL ? self->reader->recording : self->whole;
}

/* Forgetting while it reads keeps a file with a long past from filling the memory. */
static void
forget_if_doubled (TfFollowedFile *self)
{
  const TfRecording *recording = self->reader->recording;

  if (self->context->duration > 0 && self->growth != TF_GROWTH_NONE &&
      recording->samples.length + recording->spans.length > self->n_after_forgetting * 2)
    tf_followed_file_forget (self, tf_followed_file_find_newest (self));
}

/* Returns whether there may be more to read at once. */
static bool
read_chunk (TfFollowedFile *self, bool reads_all)
{
  TfStream *stream = self->stream;
  TfReader *reader = self->reader;
  uint64_t position = stream->position;

  /* While the format is a guess, only the bytes that it was guessed from are read. */
  if (g_cancellable_set_error_if_cancelled (self->context->cancellable, &self->error) ||
      (!self->is_tentative &&
       !tf_stream_fill (stream, tf_reader_get_read_size (reader, self->n_leftover), &self->error)))
    return false;
  if (stream->would_block && !reads_all && tf_stream_peek (stream).length < self->n_leftover * 2)
    return false;

  reader->is_growing = !stream->at_end && !tf_growing_file_has_ended (self->bytes);
  if (!tf_reader_feed (reader, stream, &self->error))
    return false;
  if (reader->is_at_unwritten)
    tf_growing_file_unread (self->bytes, stream);
  self->n_leftover = tf_stream_peek (stream).length;
  self->context->has_news |= stream->position != position || stream->at_end;
  forget_if_doubled (self);

  if (stream->at_end)
    {
      tf_reader_check_stream (reader, stream);
      self->has_ended = true;
    }
  return !stream->at_end && !stream->would_block && !reader->is_at_unwritten;
}

static bool
is_committed (const TfFollowedFile *self)
{
  return self->reader != NULL && !self->is_tentative;
}

static void
read_on (TfFollowedFile *self, bool has_changed, bool reads_all)
{
  uint64_t limit;

  if (has_changed && !is_committed (self))
    start_over (self);
  if (self->reader == NULL)
    return;

  /* The writer of a pipe may be so fast that there is always more, so that needs a limit. */
  limit = self->stream->position + (reads_all ? TF_PIPE_SIZE : 0);
  while (read_chunk (self, reads_all) && (self->path != NULL || self->stream->position < limit))
    ;
  if (self->error != NULL)
    give_up (self);
}

void
tf_followed_file_read (TfFollowedFile *self, bool reads_all)
{
  if (!self->has_ended)
    read_on (self, tf_growing_file_refresh (self->bytes), reads_all);
  if (!self->has_caught_up && self->context->lets_traces_settle)
    tf_followed_file_find_newest (self);
  self->has_caught_up = true;
  self->context->has_news |= tf_settling_advance (&self->settling, g_get_monotonic_time ());
}

void
tf_followed_file_end (TfFollowedFile *self)
{
  bool has_changed = tf_growing_file_refresh (self->bytes);

  if (self->has_ended || self->path == NULL)
    return;
  tf_growing_file_end (self->bytes);
  read_on (self, has_changed || self->growth != TF_GROWTH_NONE, true);
}

bool
tf_followed_file_is_outdated (const TfFollowedFile *self)
{
  return self->reader != NULL && !tf_growing_file_is_intact (self->bytes);
}

/* A trace of Jaeger's comes whole. */
static bool
lets_traces_settle (const TfFollowedFile *self)
{
  const TfRecording *recording = get_recording (self);

  return self->context->lets_traces_settle && self->has_caught_up && self->reader != NULL &&
         self->reader->is_growing && recording->traces.length > 0 &&
         recording->traces.items[0].is_joinable;
}

TfTimes
tf_followed_file_find_newest (TfFollowedFile *self)
{
  size_t n_spans_before = self->retention.n_spans;
  TfTimes newest;

  if (self->reader != NULL && self->reader->is_growing)
    tf_reader_drain (self->reader);
  if (get_recording (self) != NULL)
    tf_retention_note (&self->retention, get_recording (self));

  newest = self->retention.newest;
  if (lets_traces_settle (self))
    tf_settling_note (&self->settling, self->retention.n_spans - n_spans_before, newest.span,
                      g_get_monotonic_time ());
  else
    {
      tf_settling_clear (&self->settling);
      self->settling.newest_end = newest.span;
    }
  newest.span = self->settling.newest_end;
  return newest;
}

/* The reader of a format that does not grow may still refer to any sample, so it forgets nothing.
 */
void
tf_followed_file_forget (TfFollowedFile *self, TfTimes newest)
{
  TfRecording *recording = get_recording (self);
  bool needs_compacting;

  if (self->context->duration == 0 ||
      (self->whole == NULL && (!is_committed (self) || self->growth == TF_GROWTH_NONE)))
    return;

  needs_compacting = tf_retention_forget (&self->retention, recording, newest,
                                          self->context->duration);
  self->n_after_forgetting = recording->samples.length + recording->spans.length;
  if (needs_compacting && self->whole != NULL)
    tf_recording_compact (&self->whole);
  else if (needs_compacting)
    tf_reader_compact (self->reader);
}

TfRecording *
tf_followed_file_preview (TfFollowedFile *self, TfTimes newest)
{
  g_auto (TfRetention) retention = { 0 };
  TfRecording *preview;

  if (self->whole != NULL)
    return tf_recording_copy (self->whole);
  if (self->reader == NULL || self->growth == TF_GROWTH_NONE)
    return NULL;

  preview = tf_reader_preview (self->reader, NULL);

  /* With a duration, the follower compacts every snapshot. */
  if (preview != NULL && tf_settling_hold_back (&self->settling, preview) &&
      self->context->duration == 0)
    tf_recording_compact (&preview);
  if (preview != NULL && self->is_tentative && self->context->duration > 0)
    {
      tf_retention_append (&retention, &self->retention, preview);
      tf_retention_forget (&retention, preview, newest, self->context->duration);
    }
  return preview;
}

TfRecording *
tf_followed_file_take (TfFollowedFile *self)
{
  TfRecording *recording = g_steal_pointer (&self->whole);

  if (self->reader != NULL && (self->has_ended || self->growth != TF_GROWTH_NONE))
    {
      recording = tf_reader_finish (self->reader, &self->error);
      if (recording == NULL)
        give_up (self);
    }
  if (recording != NULL)
    tf_retention_note (&self->retention, recording);
  drop_reader (self);
  return recording;
}
