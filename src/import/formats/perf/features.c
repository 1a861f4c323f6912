#include "import/formats/perf/private.h"

#include <sys/utsname.h>

#define MISC_HAS_ID_LENGTH 0x8000

enum {
  FEATURE_TRACING_DATA = 1,
  FEATURE_BUILD_IDS,
  FEATURE_HOST,
  FEATURE_RELEASE,
  FEATURE_VERSION,
  FEATURE_ARCHITECTURE,
  FEATURE_PROCESSOR = 8,
  FEATURE_COMMAND = 11,
  FEATURE_EVENTS,
  FEATURE_FOLDER = 24,
  FEATURE_CLOCK = 29,
  FEATURE_ANDROID_TABLES = 128,
  FEATURE_ANDROID_PROPERTIES,
  FEATURE_ANDROID_PROTOBUF_TABLES = 132,
};

static TfText
take_string (TfBytes *bytes)
{
  TfBytes padded = { .rest = tf_bytes_take (bytes, tf_bytes_take_32 (bytes)) };

  return tf_bytes_take_string (&padded);
}

static void
set_fact (TfPerfReader *self, TfFact fact, const char *prefix, TfText text)
{
  g_autofree char *joined = g_strdup_printf ("%s%.*s", prefix, (int) text.length, text.data);

  if (text.length > 0)
    tf_recording_set_fact (self->reader.recording, fact, tf_text (joined));
}

void
tf_perf_read_build_id (TfPerfReader *self, TfPerfRecord record)
{
  TfBytes body = { .rest = record.body };
  uint8_t length;
  TfText id;

  tf_bytes_take_32 (&body);
  id = tf_bytes_take (&body, TF_MAX_BUILD_ID);
  length = (uint8_t) tf_bytes_take_32 (&body);
  if (record.misc & MISC_HAS_ID_LENGTH)
    id.length = MIN (id.length, length);
  if (self->android == NULL)
    tf_native_set_build_id (self->native, tf_bytes_take_string (&body), tf_build_id_new (id),
                            tf_perf_is_in_kernel (record));
}

static void
read_build_ids (TfPerfReader *self, TfBytes bytes)
{
  while (bytes.rest.length > 0)
    {
      TfPerfRecord record = { .type = tf_bytes_take_32 (&bytes) };

      record.misc = (uint16_t) tf_bytes_take_number (&bytes, sizeof record.misc);
      record.body = tf_bytes_take (&bytes, tf_bytes_take_number (&bytes, sizeof (uint16_t)) -
                                               TF_PERF_HEADER_SIZE);
      tf_perf_read_build_id (self, record);
    }
}

static void
read_command (TfPerfReader *self, TfBytes bytes)
{
  g_autoptr (GString) command = g_string_new (NULL);

  for (uint32_t count = tf_bytes_take_32 (&bytes); count > 0 && !bytes.is_overrun; count--)
    {
      TfText word = take_string (&bytes);

      g_string_append_printf (command, "%s%.*s", command->len > 0 ? " " : "", (int) word.length,
                              word.data);
    }
  set_fact (self, TF_FACT_COMMAND, "", tf_text (command->str));
}

static void
read_event_names (TfPerfReader *self, TfBytes bytes)
{
  uint32_t count = tf_bytes_take_32 (&bytes);
  uint32_t attr_size = tf_bytes_take_32 (&bytes);

  for (uint32_t i = 0; i < count && !bytes.is_overrun; i++)
    {
      uint32_t n_ids;

      tf_bytes_take (&bytes, attr_size);
      n_ids = tf_bytes_take_32 (&bytes);
      tf_perf_events_set_name (&self->events, i, take_string (&bytes));
      tf_bytes_take_array (&bytes, n_ids, sizeof (uint64_t));
    }
}

/* Lines of `NAME,type,config`. */
static void
read_android_event_names (TfPerfReader *self, TfText text)
{
  for (size_t i = 0; i < self->events.list.length; i++)
    {
      const TfPerfEvent *event = &self->events.list.items[i];
      g_autofree char *ending = g_strdup_printf (",%u,%" G_GUINT64_FORMAT, event->type,
                                                 event->config);
      TfLines lines = { .rest = text, .at_end = true };
      TfText line;

      while (tf_lines_next (&lines, &line))
        if (tf_text_has_suffix (line, tf_text (ending)))
          tf_perf_events_set_name (&self->events, i, tf_text_drop (line, strlen (ending)));
    }
}

static void
read_android_properties (TfPerfReader *self, TfBytes bytes)
{
  while (bytes.rest.length > 0)
    {
      TfText key = tf_bytes_take_string (&bytes);
      TfText value = tf_bytes_take_string (&bytes);

      if (tf_text_equal (key, TF_TEXT ("trace_offcpu")))
        self->traces_off_cpu = tf_text_equal (value, TF_TEXT ("true"));
      else if (tf_text_equal (key, TF_TEXT ("event_type_info")))
        read_android_event_names (self, value);
      else if (tf_text_equal (key, TF_TEXT ("product_props")))
        set_fact (self, TF_FACT_DEVICE, "", value);
      else if (tf_text_equal (key, TF_TEXT ("app_package_name")))
        set_fact (self, TF_FACT_APPLICATION, "", value);
      else if (tf_text_equal (key, TF_TEXT ("simpleperf_version")))
        set_fact (self, TF_FACT_RECORDER, "simpleperf ", value);
    }
}

static void
read_release (TfPerfReader *self, TfText release)
{
  struct utsname own;

  set_fact (self, TF_FACT_SYSTEM, "Linux ", release);
  self->machine.has_own_kernel = uname (&own) == 0 &&
                                 tf_text_equal (release, tf_text (own.release));
}

/* `perf record -k` notes the wall time and that of the samples' clock at one instant. */
static void
read_clock (TfPerfReader *self, TfBytes bytes)
{
  uint32_t version = tf_bytes_take_32 (&bytes);
  uint64_t wall_time;
  uint64_t clock_time;

  tf_bytes_take_32 (&bytes); /* which clock it is */
  wall_time = tf_bytes_take_number (&bytes, sizeof wall_time);
  clock_time = tf_bytes_take_number (&bytes, sizeof clock_time);
  if (version == 1 && !bytes.is_overrun && wall_time <= TF_MAX_TIME && clock_time <= TF_MAX_TIME)
    self->reader.clock_offset = (int64_t) wall_time - (int64_t) clock_time;
}

void
tf_perf_read_feature (TfPerfReader *self, uint64_t number, TfText content)
{
  TfBytes bytes = { .rest = content };

  switch (number)
    {
    case FEATURE_TRACING_DATA:
      tf_tracepoints_describe (&self->tracepoints, content);
      break;
    case FEATURE_BUILD_IDS:
      read_build_ids (self, bytes);
      break;
    case FEATURE_HOST:
      set_fact (self, TF_FACT_DEVICE, "", take_string (&bytes));
      break;
    case FEATURE_RELEASE:
      read_release (self, take_string (&bytes));
      break;
    case FEATURE_VERSION:
      set_fact (self, TF_FACT_RECORDER, "perf ", take_string (&bytes));
      break;
    case FEATURE_ARCHITECTURE:
      self->architecture = tf_architecture_find (take_string (&bytes));
      break;
    case FEATURE_PROCESSOR:
      set_fact (self, TF_FACT_PROCESSOR, "", take_string (&bytes));
      break;
    case FEATURE_COMMAND:
      read_command (self, bytes);
      break;
    case FEATURE_EVENTS:
      read_event_names (self, bytes);
      break;
    case FEATURE_FOLDER:
      self->is_folder = true;
      break;
    case FEATURE_CLOCK:
      read_clock (self, bytes);
      break;
    case FEATURE_ANDROID_TABLES:
    case FEATURE_ANDROID_PROTOBUF_TABLES:
      tf_perf_switch_to_android (self);
      tf_android_read_tables (self->android, content, number == FEATURE_ANDROID_PROTOBUF_TABLES);
      break;
    case FEATURE_ANDROID_PROPERTIES:
      read_android_properties (self, bytes);
      break;
    default:
      break;
    }
}
