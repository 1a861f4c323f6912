/* OpenTelemetry's binary files: bare protobuf, which may be several exports one after another, or
 * frames as the collector's file exporter writes them. A frame is a length of four bytes, the
 * highest first, and then an export in protobuf or JSON, which may be packed. */

#include "import/formats/otlp/export.h"
#include "import/formats/otlp/to-json.h"
#include "import/shared/elements.h"
#include "import/shared/traces.h"
#include "io/bytes.h"
#include "io/protobuf.h"

#define LENGTH_SIZE sizeof (uint32_t)

/* The first byte of an export: field 1, with a length. As the first of a frame, it would make that
 * longer than any that the collector writes. */
#define RESOURCE_TAG '\n'

/* How much of a packed frame is unpacked to tell what it holds. */
#define HEAD_SIZE ((size_t) 1024 * 1024)

typedef struct {
  TfReader reader;
  TfElements *elements;
  bool is_lost;
  bool is_cut_off;
} Otlp;

static bool
is_protobuf (TfText export)
{
  return export.length > 0 && export.data[0] == RESOURCE_TAG;
}

static bool
is_json (TfText export)
{
  return tf_text_has_prefix (export, TF_TEXT ("{"));
}

static bool
read_export (TfReader *reader, TfJsonParser *parser, TfText export, size_t position)
{
  g_autoptr (GString) json = g_string_new (NULL);

  if (!is_json (export))
    {
      if (!tf_otlp_append_as_json (json, export))
        return false;
      export = (TfText){ json->str, json->len };
    }
  return reader->error == NULL && tf_json_check_room (export, &reader->error) &&
         tf_otlp_take_export (reader, parser, &export, position);
}

static void
read_record (TfReader *reader, TfJsonParser *parser, TfText record, size_t position)
{
  g_autoptr (GBytes) unpacked = NULL;
  bool is_whole = true;

  if (tf_is_packed (record))
    {
      unpacked = tf_unpack (record, TF_MAX_RECORD_SIZE, &is_whole);
      record = tf_text_from_bytes (unpacked);
    }
  if (!is_whole || !read_export (reader, parser, record, position))
    tf_fault_add (&reader->faults[TF_TRACE_FAULT_ELEMENT], 1, position);
}

/* Of a partial frame, @content gets as much as there is. */
static TfFieldStatus
take_frame (TfText *text, TfText *content)
{
  size_t length = GUINT32_SWAP_LE_BE ((uint32_t) tf_text_get_number (*text, 0, LENGTH_SIZE));

  *content = tf_text_skip (*text, MIN (LENGTH_SIZE, text->length));
  if (length > TF_MAX_RECORD_SIZE)
    return TF_FIELD_BAD;
  if (text->length < LENGTH_SIZE + length)
    return TF_FIELD_PARTIAL;
  content->length = length;
  *text = tf_text_skip (*text, LENGTH_SIZE + length);
  return TF_FIELD_FOUND;
}

/* In a bare file, a record is one resource, which by itself is an export too. */
static TfFieldStatus
take_record (TfText *text, TfText *record)
{
  const char *start = text->data;
  TfFieldStatus status;

  if (!is_protobuf (*text))
    return take_frame (text, record);
  status = tf_protobuf_take_field (text, &(TfField){ 0 });
  *record = status == TF_FIELD_FOUND ? tf_text_between (start, text->data) : *text;
  return status;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  Otlp *self = (Otlp *) reader;
  TfText rest = text;

  while (!self->is_lost)
    {
      size_t n_left = rest.length;
      TfText record;
      TfFieldStatus status = take_record (&rest, &record);

      if (status == TF_FIELD_PARTIAL)
        {
          self->is_cut_off = at_end && rest.length > 0;
          return text.length - rest.length;
        }
      self->is_lost = status == TF_FIELD_BAD;
      if (!self->is_lost && record.length > 0)
        tf_elements_add (self->elements, record, reader->position);
      reader->position += n_left - rest.length;
    }
  return text.length;
}

static void
drain (TfReader *reader)
{
  tf_elements_flush (((Otlp *) reader)->elements);
}

static void
finish (TfReader *reader)
{
  const Otlp *self = (Otlp *) reader;
  TfFault exports = reader->faults[TF_TRACE_FAULT_ELEMENT];

  tf_reader_finish_spans (reader);
  if (exports.count > 0)
    tf_reader_warn (
        reader,
        tf_ngettext ("skipped %zu export that is damaged or holds no traces, at byte %zu",
                     "skipped %zu exports that are damaged or hold no traces, from byte %zu",
                     exports.count),
        exports.count, exports.first_position);
  if (self->is_lost)
    tf_reader_warn (reader, _ ("the file is damaged at byte %zu; skipped all that follows"),
                    reader->position);
  if (self->is_cut_off)
    tf_reader_warn (reader, _ ("the file is cut off; read all that is whole, up to byte %zu"),
                    reader->position);
}

static void
init (TfReader *reader)
{
  ((Otlp *) reader)->elements = tf_elements_new (reader, read_record);
}

static void
clear (TfReader *reader)
{
  tf_elements_free (((Otlp *) reader)->elements);
}

static bool
has_span (TfText record)
{
  g_autoptr (GBytes) unpacked = NULL;

  if (tf_is_packed (record))
    {
      unpacked = tf_unpack (record, HEAD_SIZE, &(bool){ false });
      record = tf_text_from_bytes (unpacked);
    }
  if (is_json (record))
    return tf_otlp_judge_export (record) == TF_JSON_FOUND;
  return is_protobuf (record) && tf_otlp_protobuf_has_span (record);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText rest = head;
  TfText record;
  TfFieldStatus status;

  if (is_protobuf (head))
    return has_span (head) ? TF_RECOGNITION_YES : TF_RECOGNITION_NO;

  status = take_frame (&rest, &record);
  if (status != TF_FIELD_BAD && has_span (record))
    return TF_RECOGNITION_YES;

  /* zstd gives nothing until a block is whole, and that may have 128 KB. */
  if (status == TF_FIELD_PARTIAL && tf_is_packed (record) && head.length < HEAD_SIZE && !is_all)
    return TF_RECOGNITION_NEED_MORE;
  return TF_RECOGNITION_NO;
}

const TfFormat tf_format_otlp_binary = {
  .name = "otlp",
  .reader_size = sizeof (Otlp),
  .has_wall_time = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = tf_growth_of_log,
  .drain = drain,
};
