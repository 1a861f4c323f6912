/* speedscope's own format, which py-spy, rbspy, dotnet-trace and others write. */

#include "import/formats/speedscope/profile.h"
#include "import/reader.h"
#include "import/shared/elements.h"
#include "import/shared/outline.h"

enum {
  SECTION_FILE = 1,
  SECTION_SHARED,
  SECTION_FRAMES,
  SECTION_FRAME,
  SECTION_PROFILES,
  SECTION_PROFILE,
  SECTION_FIELD,
  SECTION_SAMPLES,
  SECTION_SAMPLE,
  SECTION_WEIGHTS,
  SECTION_WEIGHT,
  SECTION_EVENTS,
  SECTION_EVENT
};

static const TfOutlineRule rules[] = {
  { SECTION_SAMPLES, NULL, 0, SECTION_SAMPLE },
  { SECTION_WEIGHTS, NULL, 0, SECTION_WEIGHT },
  { SECTION_EVENTS, NULL, 0, SECTION_EVENT },
  { SECTION_FRAMES, NULL, 0, SECTION_FRAME },
  { TF_SECTION_OUTSIDE, NULL, '{', SECTION_FILE },
  { SECTION_FILE, "shared", '{', SECTION_SHARED },
  { SECTION_SHARED, "frames", '[', SECTION_FRAMES },
  { SECTION_FILE, "profiles", '[', SECTION_PROFILES },
  { SECTION_PROFILES, NULL, '{', SECTION_PROFILE },
  { SECTION_PROFILE, "samples", '[', SECTION_SAMPLES },
  { SECTION_PROFILE, "weights", '[', SECTION_WEIGHTS },
  { SECTION_PROFILE, "events", '[', SECTION_EVENTS },
  { SECTION_PROFILE, NULL, 0, SECTION_FIELD },
  { 0 },
};

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfJsonParser *parser;

  TfSpeedscopeIds ids;
  TfTree stacks;               /* keyed on indices of frames */
  TfSpeedscopeProfile profile; /* being read */
  TF_VECTOR (TfSpeedscopeProfile) profiles;
  size_t n_finished;
} Speedscope;

static uint32_t
to_index (double number)
{
  return number >= 0 && number < TF_FRAME_HAS_LINE ? (uint32_t) number : TF_FRAME_HAS_LINE;
}

static bool
read_frame (Speedscope *self, const cJSON *json)
{
  TfRecording *recording = self->reader.recording;
  TfText name = tf_json_get_text (json, "name");
  TfText file = tf_json_get_text (json, "file");
  uint32_t function = tf_functions_add (&recording->functions,
                                        name.length > 0 ? name : TF_TEXT ("[unknown]"), file);
  int64_t line = 0;

  if (tf_json_get_integer (json, "line", &line) && line > 0)
    tf_functions_set_file (&recording->functions, function, file);
  tf_vector_push (&self->ids.frames,
                  tf_recording_add_frame (recording, function,
                                          line > 0 && line <= UINT32_MAX ? (uint32_t) line : 0));
  return cJSON_IsObject (json);
}

/* A bad sample keeps its place, since samples and weights are matched by position. */
static bool
read_sample (Speedscope *self, TfText text)
{
  TfJsonStatus status = tf_json_enter (&text, '[');
  uint32_t stack = TF_ROOT;
  TfText element;
  double index;

  while (status == TF_JSON_FOUND &&
         (status = tf_json_take_element (&text, &element)) == TF_JSON_FOUND)
    stack = tf_tree_add_child (&self->stacks, stack,
                               to_index (tf_json_read_number (element, &index) ? index : -1));
  tf_vector_push (&self->profile.samples, status == TF_JSON_CLOSED ? stack : TF_ROOT);
  return status == TF_JSON_CLOSED;
}

static bool
read_event (Speedscope *self, const cJSON *json)
{
  TfText type = tf_json_get_text (json, "type");
  double frame;
  double time;

  if (type.length != 1 || strchr ("OC", type.data[0]) == NULL ||
      !tf_json_get_number (json, "frame", &frame) || !tf_json_get_number (json, "at", &time))
    return false;
  tf_vector_push (&self->profile.events, (TfSpeedscopeEvent){ .time = time,
                                                              .frame = to_index (frame),
                                                              .opens = type.data[0] == 'O' });
  return true;
}

static void
read_field (TfSpeedscopeProfile *profile, TfText key, const cJSON *value)
{
  if (tf_text_equal (key, TF_TEXT ("name")) && profile->name == NULL)
    profile->name = g_strdup (cJSON_GetStringValue (value));
  else if (tf_text_equal (key, TF_TEXT ("unit")) && profile->unit == NULL)
    profile->unit = g_strdup (cJSON_GetStringValue (value));
  else if (tf_text_equal (key, TF_TEXT ("startValue")))
    tf_json_to_number (value, &profile->start);
  else if (tf_text_equal (key, TF_TEXT ("endValue")))
    tf_json_to_number (value, &profile->end);
}

static void
visit (TfReader *reader, TfOutlineItem item)
{
  Speedscope *self = (Speedscope *) reader;
  bool is_usable = true;
  double weight;

  self->profile.position = item.position;
  if (item.section == SECTION_SAMPLE)
    is_usable = read_sample (self, item.value);
  else if (item.section == SECTION_WEIGHT)
    tf_vector_push (&self->profile.weights,
                    tf_json_read_number (item.value, &weight) ? weight : -1);
  else if (item.section == SECTION_EVENT)
    is_usable = read_event (self, tf_json_parse (self->parser, item.value));
  else if (item.section == SECTION_FRAME)
    is_usable = read_frame (self, tf_json_parse (self->parser, item.value));
  else
    read_field (&self->profile, item.key, tf_json_parse (self->parser, item.value));

  if (!is_usable)
    tf_fault_add (&reader->faults[TF_SPEEDSCOPE_FAULT_ENTRY], 1, item.position);
}

static void
forget_file (Speedscope *self)
{
  while (self->profiles.length > 0)
    tf_speedscope_profile_clear (&tf_vector_pop (&self->profiles));
  tf_vector_clear (&self->profiles);
  tf_ids_clear (&self->ids.frames);
  g_clear_pointer (&self->ids.stacks, g_free);
  tf_tree_clear (&self->stacks);
}

static void
finish_file (Speedscope *self)
{
  TfRecording *recording = self->reader.recording;
  uint32_t *stacks = self->ids.stacks = g_new0 (uint32_t, tf_tree_get_size (&self->stacks));

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&self->stacks); node++)
    stacks[node] =
        tf_tree_add_child (&recording->stacks, stacks[tf_tree_get_parent (&self->stacks, node)],
                           tf_speedscope_get_frame (recording, &self->ids.frames,
                                                    tf_tree_get_key (&self->stacks, node)));
  for (size_t i = 0; i < self->profiles.length; i++)
    tf_speedscope_profile_finish (&self->profiles.items[i], ++self->n_finished, &self->ids,
                                  &self->reader);
  forget_file (self);
  tf_tree_init (&self->stacks);
}

static void
leave (TfReader *reader, int section)
{
  Speedscope *self = (Speedscope *) reader;

  if (section == SECTION_FILE)
    finish_file (self);
  else if (section == SECTION_PROFILE)
    {
      tf_vector_push (&self->profiles, self->profile);
      self->profile = (TfSpeedscopeProfile){ 0 };
    }
}

static void
init (TfReader *reader)
{
  Speedscope *self = (Speedscope *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit, .leave = leave };
  self->parser = tf_json_parser_new ();
  tf_tree_init (&self->stacks);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_outline_feed (&((Speedscope *) reader)->outline, reader, text, at_end);
}

static void
finish (TfReader *reader)
{
  tf_outline_finish (&((Speedscope *) reader)->outline, reader, false);
  tf_outline_warn_of_skipped (reader, reader->faults[TF_SPEEDSCOPE_FAULT_ENTRY]);
}

static void
clear (TfReader *reader)
{
  Speedscope *self = (Speedscope *) reader;

  forget_file (self);
  tf_speedscope_profile_clear (&self->profile);
  tf_outline_clear (&self->outline);
  tf_json_parser_free (self->parser);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText text = head;
  TfJsonStatus status;
  TfText schema;

  if (tf_json_seek_member (&text, (const char *const[]){ "$schema", NULL }) == TF_JSON_FOUND &&
      tf_json_take_value (&text, &schema) == TF_JSON_FOUND &&
      tf_text_find (schema, TF_TEXT ("speedscope")) != NULL)
    return TF_RECOGNITION_YES;

  text = head;
  status = tf_json_seek_member (&text, (const char *const[]){ "profiles", NULL });
  if (status == TF_JSON_FOUND)
    status = tf_json_seek_member (&head, (const char *const[]){ "shared", NULL });
  return tf_recognition_from_json (status, is_all);
}

const TfFormat tf_format_speedscope = {
  .name = "speedscope",
  .reader_size = sizeof (Speedscope),
  .is_json = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
