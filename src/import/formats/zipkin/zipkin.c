/* Version 2 of Zipkin's JSON: an array of spans, an array of traces that are such arrays, or a
 * sequence of either. */

#include "import/formats/zipkin/parts.h"
#include "import/formats/zipkin/span.h"
#include "import/shared/elements.h"
#include "import/shared/outline.h"
#include "import/shared/traces.h"

enum {
  SECTION_LIST = 1,
  SECTION_TRACE,
  SECTION_SPAN,
};

static const TfOutlineRule rules[] = {
  { TF_SECTION_OUTSIDE, NULL, '[', SECTION_LIST },
  { SECTION_LIST, NULL, '[', SECTION_TRACE },
  { SECTION_LIST, NULL, 0, SECTION_SPAN },
  { SECTION_TRACE, NULL, 0, SECTION_SPAN },
  { 0 },
};

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfElements *elements;
} Zipkin;

static void
visit (TfReader *reader, TfOutlineItem item)
{
  tf_elements_add (((Zipkin *) reader)->elements, item.value, item.position);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_outline_feed (&((Zipkin *) reader)->outline, reader, text, at_end);
}

static void
drain (TfReader *reader)
{
  tf_elements_flush (((Zipkin *) reader)->elements);
}

/* The outline is finished on a copy, since the file may go on growing. */
static void
finish (TfReader *reader)
{
  TfOutline outline = ((Zipkin *) reader)->outline;
  size_t n_timeless = tf_zipkin_join_parts (reader->recording);

  tf_reader_finish_spans (reader);
  tf_outline_warn_of_skipped (reader, reader->faults[TF_TRACE_FAULT_ELEMENT]);
  if (n_timeless > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu span without a timestamp",
                                 "skipped %zu spans without a timestamp", n_timeless),
                    n_timeless);
  tf_outline_finish (&outline, reader, false);
}

static void
init (TfReader *reader)
{
  Zipkin *self = (Zipkin *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit };
  self->elements = tf_elements_new (reader, tf_zipkin_read_span);
}

static void
clear (TfReader *reader)
{
  Zipkin *self = (Zipkin *) reader;

  tf_elements_free (self->elements);
  tf_outline_clear (&self->outline);
}

static TfJsonStatus
find_member (TfText object, const char *key)
{
  return tf_json_seek_member (&object, (const char *const[]){ key, NULL });
}

/* Version 1 has "binaryAnnotations", and the services only within its annotations. */
static TfJsonStatus
judge (TfText head)
{
  TfJsonStatus status = tf_json_enter (&head, '[');

  tf_json_enter (&head, '[');
  if (status == TF_JSON_FOUND)
    status = find_member (head, "traceId");
  if (status == TF_JSON_FOUND)
    status = find_member (head, "id");
  if (status == TF_JSON_FOUND && tf_text_find (head, TF_TEXT ("\"localEndpoint\"")) == NULL &&
      tf_text_find (head, TF_TEXT ("\"binaryAnnotations\"")) != NULL)
    return TF_JSON_BAD;
  return status;
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_json (judge (head), is_all);
}

const TfFormat tf_format_zipkin = {
  .name = "zipkin",
  .reader_size = sizeof (Zipkin),
  .is_json = true,
  .has_wall_time = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = tf_growth_of_log,
  .drain = drain,
};
