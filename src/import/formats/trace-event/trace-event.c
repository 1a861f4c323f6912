/* Chrome's trace events, which clang, game engines and many more write: an array of events, bare or
 * under "traceEvents". */

#include "import/formats/trace-event/private.h"

#include "import/reader.h"

/* How many elements of a bare array may come before the first event. */
#define ELEMENTS_TO_JUDGE 8

enum {
  SECTION_FILE = 1,
  SECTION_EVENTS,
  SECTION_EVENT,
  SECTION_FRAMES,
  SECTION_FRAME,
  SECTION_SAMPLES,
  SECTION_SAMPLE
};

static const TfOutlineRule rules[] = {
  { SECTION_EVENTS, NULL, 0, SECTION_EVENT },
  { SECTION_SAMPLES, NULL, 0, SECTION_SAMPLE },
  { SECTION_FRAMES, NULL, 0, SECTION_FRAME },
  { TF_SECTION_OUTSIDE, NULL, '[', SECTION_EVENTS },
  { TF_SECTION_OUTSIDE, NULL, '{', SECTION_FILE },
  { SECTION_FILE, "traceEvents", '[', SECTION_EVENTS },
  { SECTION_FILE, "samples", '[', SECTION_SAMPLES },
  { SECTION_FILE, "stackFrames", '{', SECTION_FRAMES },
  { 0 },
};

static void
visit (TfReader *reader, TfOutlineItem item)
{
  TfEventReader *self = (TfEventReader *) reader;

  if (item.section == SECTION_EVENT)
    tf_elements_add (self->elements, item.value, item.position);
  else if (item.section == SECTION_FRAME
               ? !tf_event_reader_add_frame (self, item.key,
                                             tf_json_parse (self->parser, item.value))
               : !tf_event_reader_add_sample (self, tf_json_parse (self->parser, item.value)))
    tf_fault_add (&reader->faults[TF_EVENT_FAULT_ENTRY], 1, item.position);
}

static void
leave (TfReader *reader, int section)
{
  if (section == SECTION_EVENTS)
    tf_elements_flush (((TfEventReader *) reader)->elements);
}

static void
init (TfReader *reader)
{
  TfEventReader *self = (TfEventReader *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit, .leave = leave };
  self->elements = tf_elements_new (reader, tf_event_read);
  self->parser = tf_json_parser_new ();
  self->names = g_string_new (NULL);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  TfEventReader *self = (TfEventReader *) reader;
  size_t consumed = tf_outline_feed (&self->outline, reader, text, at_end);

  tf_event_reader_name_own (self);
  return consumed;
}

static void
absorb (TfReader *reader, const TfReader *later_reader, TfRenumbering ids)
{
  TfEventReader *self = (TfEventReader *) reader;
  const TfEventReader *later = (const TfEventReader *) later_reader;
  g_autofree uint32_t *tracks = tf_tracks_merge (&self->tracks, &later->tracks);

  self->is_llvm |= later->is_llvm;
  tf_async_events_merge (&self->async_events, &later->async_events, tracks, ids.attribute_sets);
  for (size_t i = 0; i < later->events.length; i++)
    {
      TfEvent event = later->events.items[i];

      event.track = tracks[event.track];
      if (event.attributes != TF_NONE)
        event.attributes = ids.attribute_sets[event.attributes];
      tf_vector_push (&self->events, event);
    }
  tf_event_reader_name_own (self);
  tf_event_reader_name_events (self, later, self->events.length - later->events.length);
  for (size_t i = 0; i < later->profile_events.length; i++)
    {
      TfProfileEvent event = later->profile_events.items[i];

      tf_vector_push (&self->profile_events, (TfProfileEvent){ .time = event.time,
                                                               .track = tracks[event.track],
                                                               .text = g_strdup (event.text) });
    }
}

static void
warn_of_faults (TfReader *reader)
{
  TfFault commas = reader->faults[TF_EVENT_FAULT_COMMA];

  tf_outline_warn_of_skipped (reader, reader->faults[TF_EVENT_FAULT_ENTRY]);
  if (commas.count > 0)
    tf_reader_warn (
        reader,
        tf_ngettext (
            "skipped %zu event with a comma in a number, at byte %zu; write numbers like 1234.5",
            "skipped %zu events with a comma in a number, from byte %zu; write numbers like 1234.5",
            commas.count),
        commas.count, commas.first_position);
}

static void
finish (TfReader *reader)
{
  TfEventReader *self = (TfEventReader *) reader;
  size_t n_span_metrics;
  bool has_spans;

  tf_outline_finish (&self->outline, reader, true);
  warn_of_faults (reader);

  has_spans = tf_event_reader_finish_spans (self);
  n_span_metrics = reader->recording->metrics.length;
  tf_event_reader_finish_samples (self);
  if (!has_spans && reader->recording->metrics.length > n_span_metrics)
    reader->recording->default_metric = (uint32_t) n_span_metrics;
  else if (!has_spans && self->async_events.list.length > 0)
    tf_async_events_finish (&self->async_events, &self->tracks, reader);
}

static void
clear (TfReader *reader)
{
  TfEventReader *self = (TfEventReader *) reader;

  tf_elements_free (self->elements);
  tf_outline_clear (&self->outline);
  tf_json_parser_free (self->parser);
  g_string_free (self->names, TRUE);
  tf_vector_clear (&self->unnamed);
  tf_async_events_clear (&self->async_events);
  tf_tracks_clear (&self->tracks);
  tf_vector_clear (&self->events);
  while (self->profile_events.length > 0)
    g_free (tf_vector_pop (&self->profile_events).text);
  tf_vector_clear (&self->profile_events);
  tf_names_clear (&self->frame_ids);
  tf_vector_clear (&self->frames);
  tf_vector_clear (&self->frame_samples);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfJsonStatus status = TF_JSON_CLOSED;

  if (tf_json_enter (&head, '[') != TF_JSON_FOUND)
    return tf_recognition_from_json (tf_json_seek_member (&head,
                                                          (const char *const[]){ "traceEvents",
                                                                                 NULL }),
                                     is_all);

  for (size_t i = 0; i < ELEMENTS_TO_JUDGE && status == TF_JSON_CLOSED; i++)
    {
      tf_json_enter (&head, ',');
      status = tf_json_seek_member (&head, (const char *const[]){ "ph", NULL });
    }
  return tf_recognition_from_json (status, is_all);
}

const TfFormat tf_format_trace_event = {
  .name = "trace-event",
  .reader_size = sizeof (TfEventReader),
  .is_json = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .absorb = absorb,
  .finish = finish,
  .clear = clear,
};
