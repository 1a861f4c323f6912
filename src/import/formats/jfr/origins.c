#include "import/formats/jfr/origins.h"

#include "import/formats/jfr/header.h"

typedef uint32_t (*Converter) (TfJfrOrigins *chunk, TfJfrValue value);

TfJfrOrigins
tf_jfr_origins_new (TfReader *reader, TfText header, TfJfrChunk *values, bool is_whole)
{
  uint64_t frequency = tf_jfr_get_header_number (header, TF_JFR_AT_TICKS_PER_SECOND);

  return (TfJfrOrigins){
    .reader = reader,
    .recording = reader->recording,
    .values = values,
    .start = (int64_t) (tf_jfr_get_header_number (header, TF_JFR_AT_START) & (TF_MAX_TIME / 2)),
    .start_ticks = (int64_t) tf_jfr_get_header_number (header, TF_JFR_AT_START_TICKS),
    .tick = frequency > 0 ? TF_NANOSECONDS_PER_SECOND / (double) frequency : 1,
    .is_whole = is_whole,

    /* Only async-profiler has them, and it puts a library where a class would be. */
    .has_native_frames = tf_jfr_has_constant (values, "jdk.types.FrameType", "description",
                                              "Kernel"),
  };
}

static void
clear_memo (TfJfrMemo *memo)
{
  tf_keys_clear (&memo->addresses);
  tf_ids_clear (&memo->ids);
}

void
tf_jfr_origins_clear (TfJfrOrigins *chunk)
{
  clear_memo (&chunk->functions);
  clear_memo (&chunk->stacks);
  clear_memo (&chunk->threads);
  tf_ids_clear (&chunk->path);
}

/* Converts the constant @identity once, by way of @value. */
static uint32_t
convert (TfJfrOrigins *chunk, TfJfrMemo *memo, TfJfrValue identity, Converter converter,
         TfJfrValue value)
{
  uint32_t index = tf_keys_find (&memo->addresses, GPOINTER_TO_SIZE (identity.bytes.data));
  uint32_t id;

  if (index < memo->ids.length)
    return memo->ids.items[index];
  id = converter (chunk, value);
  if (identity.type != NULL &&
      tf_keys_add (&memo->addresses, GPOINTER_TO_SIZE (identity.bytes.data)) == memo->ids.length)
    tf_vector_push (&memo->ids, id);
  return id;
}

TfText
tf_jfr_origins_get_string (TfJfrOrigins *chunk, TfJfrValue value, const char *field)
{
  return tf_reader_use_name (chunk->reader, tf_jfr_get_string (chunk->values, value, field));
}

static TfText
get_name (TfJfrOrigins *chunk, TfJfrValue value)
{
  return tf_jfr_origins_get_string (chunk, tf_jfr_get (chunk->values, value, "name"), "string");
}

static bool
is_native (TfJfrOrigins *chunk, TfJfrValue frame)
{
  const char *type = tf_jfr_origins_get_string (chunk, tf_jfr_get (chunk->values, frame, "type"),
                                                "description")
                         .data;

  return chunk->has_native_frames && (g_str_equal (type, "Native") || g_str_equal (type, "C++") ||
                                      g_str_equal (type, "Kernel"));
}

static uint32_t
add_function (TfJfrOrigins *chunk, TfJfrValue frame)
{
  TfFunctions *functions = &chunk->recording->functions;
  TfJfrValue method = tf_jfr_get (chunk->values, frame, "method");
  TfText owner = get_name (chunk, tf_jfr_get (chunk->values, method, "type"));
  TfText name = get_name (chunk, method);
  g_autofree char *joined = NULL;

  if (name.length == 0 || (name.data[0] == '/' && is_native (chunk, frame)))
    return tf_functions_add_unknown (functions, name);
  if (owner.length == 0 || is_native (chunk, frame))
    return tf_functions_add (functions, name, owner);

  joined = g_strconcat (owner.data, ".", name.data, NULL);
  for (char *slash = joined;
       (slash = strchr (slash, '/')) != NULL && slash < joined + owner.length;)
    *slash = '.';
  return tf_functions_add (functions, tf_text (joined), TF_TEXT (""));
}

uint32_t
tf_jfr_origins_add_function (TfJfrOrigins *chunk, TfJfrValue value)
{
  return convert (chunk, &chunk->functions, tf_jfr_get (chunk->values, value, "method"),
                  add_function, value);
}

static uint32_t
add_stack (TfJfrOrigins *chunk, TfJfrValue trace)
{
  TfRecording *recording = chunk->recording;
  TfJfrList frames = tf_jfr_get_list (chunk->values, trace, "frames");
  TfJfrValue frame;

  chunk->path.length = 0;
  while (tf_jfr_list_next (chunk->values, &frames, &frame))
    {
      uint32_t function = tf_jfr_origins_add_function (chunk, frame);
      int64_t line = tf_jfr_get_number (chunk->values, frame, "lineNumber");

      tf_vector_push (&chunk->path, tf_recording_add_frame (recording, function,
                                                            (uint32_t) CLAMP (line, 0, INT32_MAX)));
    }
  if (chunk->path.length == 0)
    tf_vector_push (&chunk->path, tf_functions_add_unknown (&recording->functions, TF_TEXT ("")));
  if (tf_jfr_get_number (chunk->values, trace, "truncated") != 0)
    tf_vector_push (&chunk->path, tf_functions_add (&recording->functions, TF_TEXT ("[truncated]"),
                                                    TF_TEXT ("")));
  return tf_tree_add_path (&recording->stacks, &chunk->path);
}

static uint32_t
add_thread (TfJfrOrigins *chunk, TfJfrValue thread)
{
  int64_t number = tf_jfr_get_number (chunk->values, thread, "osThreadId");
  TfText java_name = tf_jfr_origins_get_string (chunk, thread, "javaName");
  TfText system_name = tf_jfr_origins_get_string (chunk, thread, "osName");
  g_autofree char *id = g_strdup_printf ("%" G_GINT64_FORMAT,
                                         number != 0 ? number
                                                     : tf_jfr_get_number (chunk->values, thread,
                                                                          "javaThreadId"));
  TfText name = java_name.length > 0 ? java_name : system_name;
  uint32_t index;

  if (thread.type == NULL)
    return TF_NONE;
  if (name.length == 0 && tf_jfr_get_number (chunk->values, thread, "virtual") != 0)
    name = TF_TEXT ("VirtualThread");
  index = tf_recording_add_thread (chunk->recording, tf_text (id), name, TF_TEXT (""),
                                   TF_TEXT (""));
  chunk->recording->threads.items[index].runtime_id = tf_jfr_get_number (chunk->values, thread,
                                                                         "javaThreadId");
  return index;
}

uint32_t
tf_jfr_origins_add_thread (TfJfrOrigins *chunk, TfJfrValue thread)
{
  return convert (chunk, &chunk->threads, thread, add_thread, thread);
}

int64_t
tf_jfr_origins_convert_ticks (const TfJfrOrigins *chunk, int64_t ticks)
{
  double nanoseconds = (double) ticks * chunk->tick;

  return (int64_t) CLAMP (nanoseconds, -(double) TF_MAX_TIME / 2, (double) TF_MAX_TIME / 2);
}

bool
tf_jfr_origins_read (TfJfrOrigins *chunk, TfJfrValue event, TfSample *sample)
{
  TfJfrChunk *values = chunk->values;
  TfJfrValue trace = tf_jfr_get (values, event, "stackTrace");
  TfJfrValue thread = tf_jfr_get (values, event, "sampledThread");
  uint64_t ticks = (uint64_t) tf_jfr_get_number (values, event, "startTime");

  if (!chunk->is_whole && trace.type == NULL &&
      tf_jfr_get_number (values, event, "stackTrace") != 0)
    return false;
  if (thread.type == NULL)
    thread = tf_jfr_get (values, event, "eventThread");

  sample->time = chunk->start +
                 tf_jfr_origins_convert_ticks (chunk,
                                               (int64_t) (ticks - (uint64_t) chunk->start_ticks));
  sample->stack = convert (chunk, &chunk->stacks, trace, add_stack, trace);
  sample->thread = tf_jfr_origins_add_thread (chunk, thread);
  return true;
}
