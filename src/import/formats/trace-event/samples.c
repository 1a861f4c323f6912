/* The samples that JavaScript engines put among trace events: V8's profiles, and those of Hermes.
 */

#include "import/formats/trace-event/private.h"

typedef struct {
  TfV8Profile profile;
  uint32_t track;
} Profile;

typedef struct {
  TF_VECTOR (Profile) list;
  TfNames keys;  /* process and id */
  TfIds current; /* for each key, in the list */
} Profiles;

static int
compare_events (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfProfileEvent *) a)->time, ((const TfProfileEvent *) b)->time);
}

/* Chunks come from another thread than the one that they describe. */
static TfV8Profile *
find_profile (Profiles *profiles, const cJSON *json, uint32_t track)
{
  TfText name = tf_json_get_text (json, "name");
  TfNumberText buffers[2];
  g_autofree char *text = g_strjoin ("/", tf_json_get_id (json, "pid", &buffers[0]).data,
                                     tf_json_get_id (json, "id", &buffers[1]).data,
                                     tf_text_equal (name, TF_TEXT ("CpuProfile")) ? "whole" : NULL,
                                     NULL);
  uint32_t key = tf_names_add (&profiles->keys, tf_text (text));
  bool is_new = key == profiles->current.length;

  if (is_new)
    tf_vector_push (&profiles->current, 0);
  if (is_new || !tf_text_equal (name, TF_TEXT ("ProfileChunk")))
    {
      profiles->current.items[key] = (uint32_t) profiles->list.length;
      tf_vector_push (&profiles->list, (Profile){ .track = track });
    }
  return &profiles->list.items[profiles->current.items[key]].profile;
}

static void
finish_profiles (TfEventReader *self)
{
  TfRecording *recording = self->reader.recording;
  Profiles profiles = { 0 };

  tf_vector_sort (&self->profile_events, compare_events, NULL);
  for (size_t i = 0; i < self->profile_events.length; i++)
    {
      const TfProfileEvent *event = &self->profile_events.items[i];
      const cJSON *json = tf_json_parse (self->parser, tf_text (event->text));
      const cJSON *data = tf_json_get (tf_json_get (json, "args"), "data");
      TfV8Profile *profile = find_profile (&profiles, json, event->track);

      tf_v8_add_piece (profile, recording, data);
    }

  for (size_t i = 0; i < profiles.list.length; i++)
    {
      Profile *item = &profiles.list.items[i];

      if (item->profile.nodes.length > 0)
        tf_v8_finish (&item->profile, &self->reader,
                      tf_tracks_add_thread (&self->tracks, item->track, &self->reader));
      tf_v8_clear (&item->profile);
    }
  tf_vector_clear (&profiles.list);
  tf_names_clear (&profiles.keys);
  tf_ids_clear (&profiles.current);
}

static uint32_t
find_frame (TfEventReader *self, TfText id)
{
  uint32_t index = tf_names_add (&self->frame_ids, id);

  if (index == self->frames.length)
    tf_vector_push (&self->frames, TF_UNDECLARED_FRAME);
  return index;
}

bool
tf_event_reader_add_frame (TfEventReader *self, TfText id, const cJSON *frame)
{
  TfNumberText buffer;
  TfText parent_id = tf_json_get_id (frame, "parent", &buffer);
  TfText name = tf_json_get_text (frame, "name");
  uint32_t parent = parent_id.length > 0 ? find_frame (self, parent_id) : TF_NONE;
  uint32_t index = find_frame (self, id);

  self->frames.items[index] = (TfLinkedFrame){
    .function = tf_functions_add (&self->reader.recording->functions,
                                  name.length > 0 ? name : TF_TEXT ("[unknown]"), TF_TEXT ("")),
    .parent = parent,
    .stack = TF_NONE,
    .is_declared = true,
  };
  return cJSON_IsObject (frame);
}

bool
tf_event_reader_add_sample (TfEventReader *self, const cJSON *sample)
{
  TfNumberText buffer;
  TfText id = tf_json_get_id (sample, "sf", &buffer);
  int64_t time;

  if (!tf_event_get_time (sample, "ts", &time))
    return false;
  tf_vector_push (&self->frame_samples,
                  (TfFrameSample){ .time = time,
                                   .track = tf_tracks_add (&self->tracks, sample),
                                   .frame = find_frame (self, id) });
  return true;
}

static int
compare_samples (const void *first, const void *second, void *data)
{
  const TfFrameSample *a = first;
  const TfFrameSample *b = second;

  return a->track != b->track ? TF_COMPARE (a->track, b->track) : TF_COMPARE (a->time, b->time);
}

static void
finish_frame_samples (TfEventReader *self)
{
  TfRecording *recording = self->reader.recording;
  const TfFrameSample *samples = self->frame_samples.items;
  size_t count = self->frame_samples.length;
  uint32_t thread = TF_NONE;

  tf_vector_sort (&self->frame_samples, compare_samples, NULL);
  for (size_t i = 0; i < count; i++)
    {
      bool is_last = i + 1 == count || samples[i + 1].track != samples[i].track;
      TfSample sample = tf_sample_new_until_next (recording, samples[i].time,
                                                  samples[i + !is_last].time);

      if (i == 0 || samples[i - 1].track != samples[i].track)
        thread = tf_tracks_add_thread (&self->tracks, samples[i].track, &self->reader);
      sample.thread = thread;
      sample.stack = tf_linked_frames_find_stack (self->frames.items, samples[i].frame, recording);
      tf_vector_push (&recording->samples, sample);
    }
}

void
tf_event_reader_finish_samples (TfEventReader *self)
{
  finish_profiles (self);
  finish_frame_samples (self);
}
