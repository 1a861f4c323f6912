/* Writes a gzipped pprof profile, with a sample type for each metric and labels for threads and
 * attributes. */

#include "export/export.h"

#include "export/stacks.h"
#include "io/protobuf.h"
#include "model/pprof-fields.h"

#include <zlib.h>

#define FLUSH_SIZE 65536

/* zlib's largest window, with a gzip header. */
#define GZIP_WINDOW_BITS (15 + 16)
#define MEMORY_LEVEL 8

typedef struct {
  FILE *output;
  z_stream zlib;
  const TfRecording *recording;
  TfStacks stacks;

  GString *profile; /* what is not compressed yet */
  GString *message;
  GString *inner;

  TfNames strings;
  TfKeys mappings; /* of the strings of their paths */
  TfKeys functions;
  TfKeys locations;        /* of frames */
  uint32_t *value_strings; /* for each attribute; TF_NONE until it is used */
} Writer;

static void
compress_profile (Writer *writer, int flush)
{
  unsigned char buffer[FLUSH_SIZE];

  writer->zlib.next_in = (unsigned char *) writer->profile->str;
  writer->zlib.avail_in = (unsigned) writer->profile->len;
  do
    {
      writer->zlib.next_out = buffer;
      writer->zlib.avail_out = sizeof buffer;
      deflate (&writer->zlib, flush);
      fwrite (buffer, 1, sizeof buffer - writer->zlib.avail_out, writer->output);
    }
  while (writer->zlib.avail_out == 0);
  g_string_truncate (writer->profile, 0);
}

static void
end_message (Writer *writer, uint32_t number)
{
  tf_protobuf_add_message (writer->profile, number, writer->message);
  if (writer->profile->len >= FLUSH_SIZE)
    compress_profile (writer, Z_NO_FLUSH);
}

static uint32_t
add_string (Writer *writer, const char *text)
{
  return tf_names_add_verbatim (&writer->strings, tf_text (text != NULL ? text : ""));
}

/* A label is a text or an integer, so any other value is written out. */
static void
add_attribute_label (Writer *writer, uint32_t id)
{
  const TfAttributes *attributes = &writer->recording->attributes;
  const TfValue *value = tf_attributes_get_value (attributes, id);
  bool is_integer = value->type == TF_VALUE_INTEGER;

  if (writer->value_strings[id] == TF_NONE)
    {
      g_autofree char *text = tf_value_to_text (value);

      writer->value_strings[id] = add_string (writer, is_integer ? value->text.data : text);
    }

  tf_protobuf_add_number (writer->inner, TF_PPROF_LABEL_KEY,
                          add_string (writer, tf_attributes_get_key (attributes, id)));
  if (is_integer)
    tf_protobuf_add_number (writer->inner, TF_PPROF_LABEL_NUMBER, (uint64_t) value->integer);
  tf_protobuf_add_number (writer->inner, is_integer ? TF_PPROF_LABEL_UNIT : TF_PPROF_LABEL_TEXT,
                          writer->value_strings[id]);
  tf_protobuf_add_message (writer->message, TF_PPROF_SAMPLE_LABEL, writer->inner);
}

/* A sample that was read from pprof has such a label among its attributes already. */
static void
add_thread_label (Writer *writer, TfStackRow row, const char *key, const char *text)
{
  if (text[0] == '\0' ||
      tf_attributes_find (&writer->recording->attributes, row.attributes, key) != NULL)
    return;
  tf_protobuf_add_number (writer->inner, TF_PPROF_LABEL_KEY, add_string (writer, key));
  tf_protobuf_add_number (writer->inner, TF_PPROF_LABEL_TEXT, add_string (writer, text));
  tf_protobuf_add_message (writer->message, TF_PPROF_SAMPLE_LABEL, writer->inner);
}

static void
add_labels (Writer *writer, TfStackRow row)
{
  TfAttributeSet set = tf_attributes_get_set (&writer->recording->attributes, row.attributes);

  for (size_t i = 0; i < set.length; i++)
    add_attribute_label (writer, set.ids[i]);

  if (row.thread != TF_NONE)
    {
      const TfThread *thread = &writer->recording->threads.items[row.thread];

      add_thread_label (writer, row, "thread", thread->name);
      add_thread_label (writer, row, "tid", thread->id);
      add_thread_label (writer, row, "process", thread->process_name);
      add_thread_label (writer, row, "pid", thread->process_id);
    }
}

static void
write_sample (Writer *writer, size_t index)
{
  const TfStacks *stacks = &writer->stacks;
  TfStackRow row = stacks->rows.items[index];

  for (uint32_t node = row.node; node != TF_ROOT; node = tf_tree_get_parent (stacks->tree, node))
    tf_protobuf_add_varint (writer->inner,
                            tf_keys_add (&writer->locations, tf_tree_get_key (stacks->tree, node)) +
                                1);
  tf_protobuf_add_message (writer->message, TF_PPROF_SAMPLE_LOCATIONS, writer->inner);

  for (size_t column = 0; column < stacks->columns.length; column++)
    tf_protobuf_add_varint (writer->inner, (uint64_t) stacks->values.items[column][index]);
  tf_protobuf_add_message (writer->message, TF_PPROF_SAMPLE_VALUES, writer->inner);

  add_labels (writer, row);
  end_message (writer, TF_PPROF_SAMPLE);
}

static void
write_location (Writer *writer, uint32_t index)
{
  uint32_t frame = (uint32_t) writer->locations.keys.items[index];
  uint32_t function = tf_stacks_get_function (&writer->stacks, frame);
  uint32_t module =
      add_string (writer,
                  tf_functions_get (writer->stacks.shape->functions, function)->module.data);

  tf_protobuf_add_number (writer->message, TF_PPROF_ID, index + 1);
  tf_protobuf_add_number (writer->message, TF_PPROF_LOCATION_MAPPING,
                          tf_keys_add (&writer->mappings, module) + 1);
  tf_protobuf_add_number (writer->inner, TF_PPROF_LINE_FUNCTION,
                          tf_keys_add (&writer->functions, function) + 1);
  tf_protobuf_add_number (writer->inner, TF_PPROF_LINE_NUMBER,
                          tf_stacks_get_line (&writer->stacks, frame));
  tf_protobuf_add_message (writer->message, TF_PPROF_LOCATION_LINE, writer->inner);
  end_message (writer, TF_PPROF_LOCATION);
}

static void
write_tables (Writer *writer)
{
  for (uint32_t i = 0; i < writer->locations.keys.length; i++)
    write_location (writer, i);

  for (uint32_t i = 0; i < writer->functions.keys.length; i++)
    {
      const TfFunction *function = tf_functions_get (writer->stacks.shape->functions,
                                                     (uint32_t) writer->functions.keys.items[i]);

      tf_protobuf_add_number (writer->message, TF_PPROF_ID, i + 1);
      tf_protobuf_add_number (writer->message, TF_PPROF_FUNCTION_NAME,
                              add_string (writer, function->name.data));
      tf_protobuf_add_number (writer->message, TF_PPROF_FUNCTION_FILE,
                              add_string (writer,
                                          writer->stacks.files[writer->functions.keys.items[i]]));
      end_message (writer, TF_PPROF_FUNCTION);
    }

  for (uint32_t i = 0; i < writer->mappings.keys.length; i++)
    {
      tf_protobuf_add_number (writer->message, TF_PPROF_ID, i + 1);
      tf_protobuf_add_number (writer->message, TF_PPROF_MAPPING_PATH,
                              writer->mappings.keys.items[i]);
      tf_protobuf_add_number (writer->message, TF_PPROF_MAPPING_HAS_FUNCTIONS, true);
      end_message (writer, TF_PPROF_MAPPING);
    }

  for (size_t i = 0; i < writer->strings.texts.length; i++)
    {
      g_string_append (writer->message, writer->strings.texts.items[i].data);
      end_message (writer, TF_PPROF_STRING);
    }
}

static bool
write_view (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  g_autoptr (GString) profile = g_string_new (NULL);
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GString) inner = g_string_new (NULL);
  Writer writer = {
    .output = output,
    .recording = view->recording,
    .profile = profile,
    .message = message,
    .inner = inner,
  };

  if (!tf_export_check_stacks (view, error))
    return false;

  if (deflateInit2 (&writer.zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                    Z_DEFAULT_STRATEGY) != Z_OK)
    g_error ("Out of memory");
  tf_stacks_fill (&writer.stacks, view,
                  TF_STACKS_LINES | TF_STACKS_THREADS | TF_STACKS_ATTRIBUTES |
                      TF_STACKS_ALL_METRICS);
  add_string (&writer, "");
  writer.value_strings = tf_ids_new_unset (view->recording->attributes.list.length);

  for (size_t i = 0; i < writer.stacks.columns.length; i++)
    {
      tf_protobuf_add_number (message, TF_PPROF_TYPE_NAME,
                              add_string (&writer, writer.stacks.columns.items[i].name));
      tf_protobuf_add_number (message, TF_PPROF_TYPE_UNIT,
                              add_string (&writer, writer.stacks.columns.items[i].unit->name));
      end_message (&writer, TF_PPROF_SAMPLE_TYPE);
    }
  tf_protobuf_add_number (profile, TF_PPROF_DEFAULT_TYPE,
                          add_string (&writer,
                                      writer.stacks.columns.items[view->is_comparison].name));
  for (size_t i = 0; i < writer.stacks.rows.length; i++)
    write_sample (&writer, i);
  write_tables (&writer);
  compress_profile (&writer, Z_FINISH);

  deflateEnd (&writer.zlib);
  tf_stacks_clear (&writer.stacks);
  tf_names_clear (&writer.strings);
  g_free (writer.value_strings);
  tf_keys_clear (&writer.mappings);
  tf_keys_clear (&writer.functions);
  tf_keys_clear (&writer.locations);
  return true;
}

const TfExporter tf_exporter_pprof = {
  .name = "pprof",
  .description = N_ ("pprof Profile"),
  .endings = { ".pb.gz", ".pprof", ".prof", ".pb" },
  .is_picture = false,
  .write = write_view,
};
