#include "import/formats/perf/private.h"

#define UNPACK_SIZE ((size_t) 256 * 1024)
#define UNPACKINGS_PER_CHECK 64

static void
read_attr (TfPerfReader *self, TfText body)
{
  TfBytes bytes = { .rest = body };

  tf_perf_events_add (&self->events,
                      tf_bytes_take (&bytes,
                                     tf_text_get_number (body,
                                                         offsetof (struct perf_event_attr, size),
                                                         sizeof (uint32_t))));
  while (bytes.rest.length > 0)
    tf_perf_events_add_id (&self->events, self->events.list.length - 1, tf_bytes_take_64 (&bytes));
}

static void
read_android_record (TfPerfReader *self, uint32_t type, TfBytes body)
{
  tf_perf_switch_to_android (self);
  if (type == TF_PERF_RECORD_KERNEL_SYMBOLS)
    tf_android_read_kallsyms (self->android, tf_bytes_take (&body, tf_bytes_take_32 (&body)));
  else if (type == TF_PERF_RECORD_EVENT_IDS)
    for (uint64_t count = tf_bytes_take_64 (&body); count > 0 && !body.is_overrun; count--)
      {
        uint64_t index = tf_bytes_take_64 (&body);

        tf_perf_events_add_id (&self->events, index, tf_bytes_take_64 (&body));
      }
}

static void
queue_record (TfPerfReader *self, TfPerfRecord record)
{
  if (self->events.list.length == 0)
    {
      tf_fault_add (&self->reader.faults[TF_PERF_FAULT_MALFORMED], 1, self->reader.position);
      return;
    }
  tf_perf_order_add (&self->order, record, tf_perf_parse_origin (&self->events, record).time);
  if (self->android != NULL)
    tf_perf_order_flush (&self->order, false, tf_perf_replay, self);
}

/* One that holds no others. */
static void
read_plain_record (TfPerfReader *self, TfPerfRecord record)
{
  TfBytes body = { .rest = record.body };

  if (record.type < TF_PERF_RECORD_ATTR)
    queue_record (self, record);
  else if (record.type >= TF_PERF_RECORD_ANDROID)
    read_android_record (self, record.type, body);
  else if (record.type == TF_PERF_RECORD_ATTR)
    read_attr (self, record.body);
  else if (record.type == TF_PERF_RECORD_BUILD_ID)
    tf_perf_read_build_id (self, record);
  else if (record.type == TF_PERF_RECORD_ROUND && !self->is_folder)
    tf_perf_order_end_round (&self->order, tf_perf_replay, self);
  else if (record.type == TF_PERF_RECORD_FEATURE)
    {
      uint64_t number = tf_bytes_take_64 (&body);

      tf_perf_read_feature (self, number, body.rest);
    }
}

/* Advances @text only if a whole record is there. */
static bool
take_record (TfPerfFraming *framing, TfText *text, TfPerfRecord *record)
{
  TfBytes bytes = { .rest = *text };
  uint64_t size;

  record->type = tf_bytes_take_32 (&bytes);
  record->misc = (uint16_t) tf_bytes_take_number (&bytes, sizeof record->misc);
  size = tf_bytes_take_number (&bytes, sizeof (uint16_t));
  if (record->type >= TF_PERF_RECORD_ANDROID)
    size |= (uint64_t) record->misc << 16;

  framing->is_broken |= !bytes.is_overrun && size < TF_PERF_HEADER_SIZE;
  record->body = tf_bytes_take (&bytes, size - TF_PERF_HEADER_SIZE);
  if (bytes.is_overrun || framing->is_broken)
    return false;
  *text = bytes.rest;
  return true;
}

static void
join_pieces (TfPerfReader *self)
{
  TfText text = { self->pieces->str, self->pieces->len };
  TfPerfFraming framing = { 0 };
  TfPerfRecord record;

  if (take_record (&framing, &text, &record))
    read_plain_record (self, record);
  g_string_truncate (self->pieces, 0);
}

/* All payloads are one stream, and a record may straddle two. */
static void
unpack (TfPerfReader *self, TfPerfFraming *framing, TfText payload)
{
  ZSTD_inBuffer input = { payload.data, payload.length };
  ZSTD_outBuffer output;

  if (framing->unpacker == NULL)
    {
      framing->unpacker = ZSTD_createDStream ();
      framing->unpacked = g_string_new (NULL);
    }
  do
    {
      size_t held = framing->unpacked->len;
      TfPerfRecord record;
      TfText text;

      g_string_set_size (framing->unpacked, held + UNPACK_SIZE);
      output = (ZSTD_outBuffer){ framing->unpacked->str, framing->unpacked->len, held };
      framing->is_broken |= ZSTD_isError (
                                ZSTD_decompressStream (framing->unpacker, &output, &input)) != 0;

      text = (TfText){ output.dst, output.pos };
      while (take_record (framing, &text, &record))
        read_plain_record (self, record);
      memmove (output.dst, text.data, text.length);
      g_string_truncate (framing->unpacked, text.length);

      /* A few kilobytes can hold millions of samples. */
      if (++framing->n_unpackings % UNPACKINGS_PER_CHECK == 0 && self->reader.error == NULL &&
          tf_memory_is_low ())
        framing->is_broken = !tf_memory_fail (&self->reader.error);
    }
  while (!framing->is_broken && (input.pos < input.size || output.pos == output.size));
}

static void
read_record (TfPerfReader *self, TfPerfFraming *framing, TfPerfRecord record)
{
  TfBytes body = { .rest = record.body };

  /* In Android's longer form, the record holds its data. */
  if (record.type == TF_PERF_RECORD_TRACING_DATA && record.body.length <= sizeof (uint64_t))
    {
      framing->n_to_skip = tf_bytes_take_32 (&body);
      framing->tracing_data = g_string_new (NULL);
    }
  else if (record.type == TF_PERF_RECORD_AUXILIARY)
    framing->n_to_skip = tf_bytes_take_64 (&body);
  else if (record.type == TF_PERF_RECORD_COMPRESSED)
    unpack (self, framing, record.body);
  else if (record.type == TF_PERF_RECORD_COMPRESSED_PADDED)
    unpack (self, framing, tf_bytes_take (&body, tf_bytes_take_64 (&body)));
  else if (record.type == TF_PERF_RECORD_PIECE)
    tf_reader_gather (&self->reader, self->pieces, record.body);
  else if (record.type == TF_PERF_RECORD_LAST_PIECE)
    join_pieces (self);
  else
    read_plain_record (self, record);
}

/* Passes over as much of the data that follows a record as @text has, and returns the rest. */
static TfText
skip_data (TfPerfReader *self, TfPerfFraming *framing, TfText text)
{
  TfText data = { text.data, MIN (framing->n_to_skip, text.length) };

  framing->n_to_skip -= data.length;
  if (framing->tracing_data != NULL)
    tf_reader_gather (&self->reader, framing->tracing_data, data);
  if (framing->tracing_data != NULL && framing->n_to_skip == 0)
    {
      g_autoptr (GString) whole = g_steal_pointer (&framing->tracing_data);

      tf_tracepoints_describe (&self->tracepoints, (TfText){ whole->str, whole->len });
    }
  return tf_text_skip (text, data.length);
}

size_t
tf_perf_read_records (TfPerfReader *self, TfPerfFraming *framing, TfText text)
{
  TfText rest = text;
  TfPerfRecord record;

  for (;;)
    {
      rest = skip_data (self, framing, rest);
      if (!take_record (framing, &rest, &record))
        return text.length - (framing->is_broken ? 0 : rest.length);
      read_record (self, framing, record);
    }
}

void
tf_perf_framing_clear (TfPerfFraming *framing)
{
  g_clear_pointer (&framing->unpacker, ZSTD_freeDStream);
  if (framing->unpacked != NULL)
    g_string_free (g_steal_pointer (&framing->unpacked), TRUE);
  if (framing->tracing_data != NULL)
    g_string_free (g_steal_pointer (&framing->tracing_data), TRUE);
}
