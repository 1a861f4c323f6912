/* The profiles of the Firefox Profiler, which samply and others write too: processed ones, and
 * those that Gecko hands over, in which each further process is a whole profile. */

#include "import/formats/firefox/stack-table.h"
#include "import/formats/firefox/thread.h"
#include "import/shared/calls.h"
#include "import/shared/elements.h"
#include "import/shared/outline.h"
#include "import/shared/stacks.h"
#include "import/waits/sampled-calls.h"

#include <math.h>

#define LAST_PROCESSED_VERSION 70
#define FIRST_GECKO_VERSION 3
#define LAST_GECKO_VERSION 36

#define NANOSECONDS_PER_MILLISECOND 1000000

/* An earlier start is on a clock that counts from the boot. */
#define FIRST_WALL_TIME 1e12

typedef struct {
  TfReader reader;
  GString *text;

  TfJsonParser *parser;
  TfNames texts;
  TfLibrarian *librarian;
  double start_time; /* of the first process, in milliseconds */
  int64_t period;
} Firefox;

/* What the threads of one profile share. */
typedef struct {
  TfJsonObject members;
  TfJsonObject meta;
  TfJsonObject shared;
  TfLibraries libraries;
  TfCells strings;
  TfIds stacks;
} Profile;

static TfText
get_text (Firefox *self, const TfJsonObject *object, const char *key)
{
  return tf_json_object_get_text (object, key, self->parser, &self->texts);
}

static TfCells
read_strings (Firefox *self, const TfJsonObject *owner)
{
  TfText array = tf_json_object_get (owner, "stringArray");
  TfCells strings = tf_cells_new (array.length > 0 ? array
                                                   : tf_json_object_get (owner, "stringTable"));

  for (size_t i = 0; i < strings.length; i++)
    strings.items[i] = tf_cell_to_text (strings.items[i], self->parser, &self->texts);
  return strings;
}

static int64_t
find_cpu_unit (Firefox *self, const TfJsonObject *meta)
{
  g_auto (TfJsonObject) units = tf_json_object_new (tf_json_object_get (meta, "sampleUnits"));
  const TfMetricUnit *unit = tf_metric_unit_find (get_text (self, &units, "threadCPUDelta"));

  return unit->dimension == TF_DIMENSION_TIME ? unit->size : 0;
}

static uint32_t
add_thread (Firefox *self, const TfJsonObject *members)
{
  TfText name = get_text (self, members, "name");
  TfText process_name = get_text (self, members, "processName");

  return tf_recording_add_thread (self->reader.recording, get_text (self, members, "tid"), name,
                                  get_text (self, members, "pid"),
                                  process_name.length > 0 ? process_name : name);
}

/* From version to version, more of a thread's tables have moved to what all of them share. */
static void
read_thread (Firefox *self, const Profile *profile, TfFirefoxThread thread, TfText text)
{
  g_auto (TfJsonObject) members = tf_json_object_new (text);
  g_auto (TfCells) strings = read_strings (self, &members);
  TfLibraries libraries = tf_librarian_read (self->librarian,
                                             tf_json_object_get (&members, "libs"));
  TfTableContext context = {
    .reader = &self->reader,
    .librarian = self->librarian,
    .libraries = libraries.length > 0 ? &libraries : &profile->libraries,
    .strings = strings.length > 0 ? &strings : &profile->strings,
    .sources = tf_json_object_get (&profile->shared, "sources"),
  };
  g_auto (TfIds) stacks = { 0 };

  if (tf_json_object_get (&members, "stackTable").length > 0)
    stacks = tf_read_stack_table (&context, &members);
  thread.strings = context.strings;
  thread.stacks = stacks.length > 0 ? &stacks : &profile->stacks;
  thread.thread = add_thread (self, &members);
  thread.position = (size_t) (text.data - self->text->str);
  tf_firefox_read_samples (&thread, tf_json_object_get (&members, "samples"));
  tf_firefox_read_markers (&thread, tf_json_object_get (&members, "markers"));
  tf_vector_clear (&libraries);
}

static bool
check_version (Firefox *self, const TfJsonObject *meta)
{
  double processed = tf_json_object_get_number (meta, "preprocessedProfileVersion");

  if (!isnan (processed))
    return tf_reader_check_version (&self->reader, "Firefox Profiler",
                                    tf_weight_from_double (processed), 1, LAST_PROCESSED_VERSION);
  return tf_reader_check_version (&self->reader, "Gecko",
                                  tf_weight_from_double (
                                      tf_json_object_get_number (meta, "version")),
                                  FIRST_GECKO_VERSION, LAST_GECKO_VERSION);
}

static void
read_meta (Firefox *self, const TfJsonObject *meta)
{
  TfRecording *recording = self->reader.recording;
  double start_time = tf_json_object_get_number (meta, "startTime");

  self->start_time = start_time;
  if (start_time > FIRST_WALL_TIME)
    tf_time_from_double (start_time, NANOSECONDS_PER_MILLISECOND, &self->reader.clock_offset);
  tf_time_from_double (tf_json_object_get_number (meta, "interval"), NANOSECONDS_PER_MILLISECOND,
                       &self->period);
  tf_recording_set_fact (recording, TF_FACT_APPLICATION, get_text (self, meta, "product"));
  tf_recording_set_fact (recording, TF_FACT_SYSTEM, get_text (self, meta, "oscpu"));
  tf_recording_set_fact (recording, TF_FACT_PROCESSOR, get_text (self, meta, "CPUName"));
}

static void
read_threads (Firefox *self, Profile *profile)
{
  g_auto (TfCells) threads = tf_cells_new (tf_json_object_get (&profile->members, "threads"));
  double shift = tf_json_object_get_number (&profile->meta, "startTime") - self->start_time;
  TfFirefoxThread model = {
    .reader = &self->reader,
    .parser = self->parser,
    .time_shift = isnan (shift) ? 0 : shift,
    .cpu_unit = find_cpu_unit (self, &profile->meta),
  };

  profile->libraries = tf_librarian_read (self->librarian,
                                          tf_json_object_get (&profile->members, "libs"));
  profile->strings = read_strings (self, &profile->shared);
  profile->stacks = tf_read_stack_table (
      &(TfTableContext){
          .reader = &self->reader,
          .librarian = self->librarian,
          .libraries = &profile->libraries,
          .strings = &profile->strings,
          .sources = tf_json_object_get (&profile->shared, "sources"),
      },
      &profile->shared);

  for (size_t i = 0; i < threads.length && self->reader.error == NULL; i++)
    read_thread (self, profile, model, threads.items[i]);
}

/* Returns the profiles of its further processes. */
static TfCells
read_profile (Firefox *self, TfText text, bool is_first)
{
  Profile profile = { .members = tf_json_object_new (text) };
  TfCells processes = tf_cells_new (tf_json_object_get (&profile.members, "processes"));

  profile.meta = tf_json_object_new (tf_json_object_get (&profile.members, "meta"));
  profile.shared = tf_json_object_new (tf_json_object_get (&profile.members, "shared"));
  if (is_first)
    read_meta (self, &profile.meta);
  if (!profile.members.is_whole)
    tf_reader_warn (&self->reader,
                    _ ("the file is damaged or cut off; only the threads before that were read"));
  if (profile.meta.is_whole && check_version (self, &profile.meta))
    read_threads (self, &profile);

  tf_json_object_clear (&profile.members);
  tf_json_object_clear (&profile.meta);
  tf_json_object_clear (&profile.shared);
  tf_vector_clear (&profile.libraries);
  tf_cells_clear (&profile.strings);
  tf_ids_clear (&profile.stacks);
  return processes;
}

static void
finish (TfReader *reader)
{
  Firefox *self = (Firefox *) reader;
  g_autoptr (TfLibrarian) librarian = tf_librarian_new (reader);
  TfText text = tf_json_skip_gap ((TfText){ self->text->str, self->text->len });
  g_auto (TfCells) processes = { 0 };

  self->librarian = librarian;
  processes = read_profile (self, text, true);
  for (size_t i = 0; i < processes.length && reader->error == NULL; i++)
    {
      TfCells deeper = read_profile (self, processes.items[i], false);

      tf_cells_clear (&deeper);
    }

  tf_librarian_finish (librarian);
  tf_outline_warn_of_skipped (reader, reader->faults[TF_FIREFOX_FAULT_ENTRY]);
  tf_recording_put_samples_in_calls (reader->recording, reader->recording->count_metric,
                                     self->period);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_gather (reader, ((Firefox *) reader)->text, text);
}

static void
init (TfReader *reader)
{
  Firefox *self = (Firefox *) reader;

  self->text = g_string_new (NULL);
  self->parser = tf_json_parser_new ();
}

static void
clear (TfReader *reader)
{
  Firefox *self = (Firefox *) reader;

  g_string_free (self->text, TRUE);
  tf_json_parser_free (self->parser);
  tf_names_clear (&self->texts);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  static const char *const marks[] = { "preprocessedProfileVersion", "stackwalk", "processType",
                                       NULL };
  TfJsonStatus status = tf_json_seek_member (&head, (const char *const[]){ "meta", NULL });

  if (status == TF_JSON_FOUND)
    status = tf_json_seek_member (&head, marks);
  return tf_recognition_from_json (status, is_all);
}

const TfFormat tf_format_firefox = {
  .name = "firefox",
  .reader_size = sizeof (Firefox),
  .is_json = true,
  .is_read_whole = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
