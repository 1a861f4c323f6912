#include "import/reader.h"

#define MAX_GATHERED_GIGABYTES 4

TfReader *
tf_reader_new (const TfFormat *format, const char *name, const TfReadSettings *settings)
{
  TfReader *reader = g_malloc0 (format->reader_size);

  *reader = (TfReader){ format, settings, name, tf_recording_new (), -1 };
  if (format->init != NULL)
    format->init (reader);
  return reader;
}

void
tf_reader_free (TfReader *reader)
{
  if (reader->format->clear != NULL)
    reader->format->clear (reader);
  g_clear_pointer (&reader->recording, tf_recording_unref);
  g_clear_error (&reader->error);
  g_free (reader);
}

void
tf_reader_absorb (TfReader *reader, const TfReader *later, size_t offset)
{
  g_auto (TfRenumbering) ids = { 0 };

  tf_recording_merge (reader->recording, later->recording, TF_MERGE_ALL, &ids);
  if (reader->format->absorb != NULL)
    reader->format->absorb (reader, later, ids);
  for (size_t kind = 0; kind < TF_MAX_FAULT_KINDS; kind++)
    tf_fault_add (&reader->faults[kind], later->faults[kind].count,
                  offset + later->faults[kind].first_position);
  reader->position += later->position;
}

size_t
tf_reader_gather (TfReader *reader, GString *bytes, TfText text)
{
  if (bytes->len + text.length <= (size_t) MAX_GATHERED_GIGABYTES << 30)
    g_string_append_len (bytes, text.data, (gssize) text.length);
  else
    tf_fail (&reader->error, TF_ERROR_INPUT, _ ("larger than %d GB, the limit for this format"),
             MAX_GATHERED_GIGABYTES);
  return text.length;
}

void
tf_reader_warn (TfReader *reader, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  tf_warnings_add (&reader->recording->warnings, "%s: %s", reader->name, message);
}
