/* The profiles of Go and of many other profilers: one protobuf message. Anything in it may be used
 * before it is defined, so it is read when it is whole. */

#include "import/formats/pprof/pruner.h"
#include "import/reader.h"
#include "io/protobuf.h"
#include "model/budget.h"
#include "model/pprof-fields.h"
#include "symbols/demangle.h"

/* An entry of a table takes many times the memory that it has in the file. */
#define FIELDS_PER_CHECK 100000

enum {
  FAULT_DAMAGED,
  FAULT_NEGATIVE
};

typedef struct {
  TfText message;
  uint64_t numbers[TF_PPROF_N_FIELDS];
} Entry;

/* Messages by their id. */
typedef struct {
  TfKeys ids;
  TF_VECTOR (Entry) entries;
} Table;

typedef struct {
  uint32_t first;
  uint32_t end;
} Run;

typedef struct {
  TfReader reader;
  GString *bytes;

  TF_VECTOR (TfText) strings;
  Table mappings;
  Table locations;
  Table functions;
  TfIds metrics; /* for each sample type */
  bool needs_count;
  bool lacks_strings;

  TfKeys seen_locations;
  TF_VECTOR (Run) runs; /* of frames, for each of those */
  TfIds frames;
  TfIds stack; /* the frames of the current sample, leaf first */
  TF_VECTOR (int64_t) values;
  TfBudget budget;
  TfPruner pruner;

  TfKeys seen_labels; /* pairs of strings */
  TfIds labels;       /* the attribute for each of those */
} Pprof;

static TfText
get_string (Pprof *self, uint64_t index)
{
  self->lacks_strings |= index >= self->strings.length;
  return index < self->strings.length
             ? tf_reader_use_name (&self->reader, self->strings.items[index])
             : TF_TEXT ("");
}

static void
table_add (Table *table, TfText message)
{
  Entry entry = { .message = message };

  tf_protobuf_read_numbers (message, entry.numbers, TF_PPROF_N_FIELDS);
  if (tf_keys_add (&table->ids, entry.numbers[TF_PPROF_ID]) == table->entries.length)
    tf_vector_push (&table->entries, entry);
}

/* Empty if the id is not defined. */
static const Entry *
table_find (const Table *table, uint64_t id)
{
  static const Entry empty = { .message = { "" } };
  uint32_t index = id != 0 ? tf_keys_find (&table->ids, id) : TF_NONE;

  return index != TF_NONE ? &table->entries.items[index] : &empty;
}

static void
table_clear (Table *table)
{
  tf_keys_clear (&table->ids);
  tf_vector_clear (&table->entries);
}

static uint32_t
read_line (Pprof *self, TfText message, TfText module)
{
  TfRecording *recording = self->reader.recording;
  uint64_t line[TF_PPROF_N_FIELDS] = { 0 };
  const uint64_t *function;
  g_autofree char *demangled = NULL;
  TfText name;
  uint32_t id;

  tf_protobuf_read_numbers (message, line, G_N_ELEMENTS (line));
  function = table_find (&self->functions, line[TF_PPROF_LINE_FUNCTION])->numbers;
  name = get_string (self, function[TF_PPROF_FUNCTION_NAME]);
  if (name.length == 0 ||
      function[TF_PPROF_FUNCTION_NAME] == function[TF_PPROF_FUNCTION_SYSTEM_NAME])
    {
      g_autofree char *symbol = tf_text_repair (
          get_string (self, function[TF_PPROF_FUNCTION_SYSTEM_NAME]));

      demangled = tf_demangle (symbol, false);
      name = tf_text (demangled);
    }
  if (name.length == 0)
    return tf_functions_add_unknown (&recording->functions, module);

  id = tf_functions_add (&recording->functions, name, module);
  tf_functions_set_file (&recording->functions, id,
                         get_string (self, function[TF_PPROF_FUNCTION_FILE]));
  return tf_recording_add_frame (recording, id,
                                 line[TF_PPROF_LINE_NUMBER] <= UINT32_MAX
                                     ? (uint32_t) line[TF_PPROF_LINE_NUMBER]
                                     : 0);
}

/* Its frames are innermost first, and all but the last are inlined. */
static Run
read_location (Pprof *self, uint64_t id)
{
  TfRecording *recording = self->reader.recording;
  const Entry *location = table_find (&self->locations, id);
  const Entry *mapping = table_find (&self->mappings, location->numbers[TF_PPROF_LOCATION_MAPPING]);
  TfText module = get_string (self, mapping->numbers[TF_PPROF_MAPPING_PATH]);
  TfText message = location->message;
  uint32_t first = (uint32_t) self->frames.length;
  TfField field;

  while (tf_protobuf_next (&message, &field))
    if (field.number == TF_PPROF_LOCATION_LINE)
      tf_vector_push (&self->frames,
                      read_line (self, field.bytes, tf_reader_use_name (&self->reader, module)));
  if (self->frames.length == first)
    tf_vector_push (&self->frames, tf_functions_add_unknown (&recording->functions, module));

  for (size_t i = first; i + 1 < self->frames.length; i++)
    recording->functions.list
        .items[tf_recording_get_frame_function (recording, self->frames.items[i])]
        .is_inlined = true;
  return (Run){ first, (uint32_t) self->frames.length };
}

static void
add_locations (Pprof *self, TfText list)
{
  uint64_t id;

  while (tf_protobuf_take_varint (&list, &id) == TF_FIELD_FOUND &&
         self->stack.length <= TF_MAX_DEPTH)
    {
      uint32_t index = tf_keys_add (&self->seen_locations, id);

      if (index == self->runs.length)
        tf_vector_push (&self->runs, read_location (self, id));
      for (uint32_t i = self->runs.items[index].first; i < self->runs.items[index].end; i++)
        tf_vector_push (&self->stack, self->frames.items[i]);
    }
}

enum {
  LABEL_THREAD,
  LABEL_TID,
  LABEL_PID,
  LABEL_PROCESS,
  N_LABELS
};

typedef struct {
  TfText texts[N_LABELS];
  TfNumberText numbers[N_LABELS];
} Labels;

/* Text labels repeat, and a few bytes can stand for a long one, so each is looked at only once. */
static uint32_t
add_text_label (Pprof *self, const uint64_t *fields)
{
  uint64_t key = MIN (fields[TF_PPROF_LABEL_KEY], UINT32_MAX);
  uint64_t text = MIN (fields[TF_PPROF_LABEL_TEXT], UINT32_MAX);
  uint32_t index = tf_keys_add (&self->seen_labels,
                                tf_key_from_pair ((uint32_t) key, (uint32_t) text));

  if (index == self->labels.length)
    tf_vector_push (&self->labels,
                    tf_attributes_add (&self->reader.recording->attributes, get_string (self, key),
                                       tf_value_from_text (get_string (self, text))));
  return self->labels.items[index];
}

static uint32_t
add_number_label (Pprof *self, const uint64_t *fields)
{
  TfValue value = tf_value_from_integer ((int64_t) fields[TF_PPROF_LABEL_NUMBER]);

  value.text = get_string (self, fields[TF_PPROF_LABEL_UNIT]);
  return tf_attributes_add (&self->reader.recording->attributes,
                            get_string (self, fields[TF_PPROF_LABEL_KEY]), value);
}

/* Every label becomes an attribute of the sample, and some also tell its thread. */
static void
read_label (Pprof *self, TfText message, Labels *labels)
{
  static const char *const thread_keys[N_LABELS] = { "thread", "tid", "pid", "process" };
  uint64_t fields[TF_PPROF_N_FIELDS] = { 0 };
  bool is_text;
  TfText key;

  tf_protobuf_read_numbers (message, fields, G_N_ELEMENTS (fields));
  is_text = fields[TF_PPROF_LABEL_TEXT] != 0;
  tf_attributes_append_id (&self->reader.recording->attributes,
                           is_text ? add_text_label (self, fields)
                                   : add_number_label (self, fields));

  key = get_string (self, fields[TF_PPROF_LABEL_KEY]);
  for (size_t i = 0; i < N_LABELS; i++)
    if (tf_text_equal (key, tf_text (thread_keys[i])))
      {
        labels->numbers[i] = tf_fraction_format (fields[TF_PPROF_LABEL_NUMBER], 1, 0);
        labels->texts[i] = is_text ? get_string (self, fields[TF_PPROF_LABEL_TEXT])
                                   : tf_text (labels->numbers[i].text);
      }
}

static TfText
choose (TfText first, TfText second)
{
  return first.length > 0 ? first : second;
}

static uint32_t
add_thread (Pprof *self, const TfText *labels)
{
  TfText id = choose (labels[LABEL_TID], choose (labels[LABEL_THREAD], labels[LABEL_PID]));
  TfText process = choose (labels[LABEL_PID], TF_TEXT (""));

  if (id.length == 0)
    return TF_NONE;
  return tf_recording_add_thread (self->reader.recording, id, choose (labels[LABEL_THREAD], id),
                                  process, choose (labels[LABEL_PROCESS], process));
}

static void
add_values (Pprof *self, TfSample sample, uint32_t attributes, size_t position)
{
  TfRecording *recording = self->reader.recording;

  for (size_t i = 0; i < self->values.length; i++)
    {
      sample.metric = (uint16_t) self->metrics.items[i];
      sample.weight = MAX (self->values.items[i], 0);
      sample.kind = self->needs_count && i == 0 ? TF_SAMPLE_COUNTED : TF_SAMPLE_PLAIN;
      if (sample.weight > 0 || sample.kind == TF_SAMPLE_COUNTED)
        {
          tf_sample_columns_set (&recording->sample_columns, TF_SAMPLE_COLUMN_ATTRIBUTES,
                                 recording->samples.length, attributes);
          tf_vector_push (&recording->samples, sample);
        }
      if (self->values.items[i] < 0)
        tf_fault_add (&self->reader.faults[FAULT_NEGATIVE], 1, position);
    }
}

/* Returns how many frames it has spelled out. */
static size_t
read_sample (Pprof *self, TfText message)
{
  TfRecording *recording = self->reader.recording;
  size_t position = (size_t) (message.data - self->bytes->str);
  TfSample sample = { .time = TF_NO_TIME };
  Labels labels = { 0 };
  TfField field;
  uint32_t attributes;
  uint64_t value;
  size_t n_frames;

  self->stack.length = self->values.length = 0;
  while (tf_protobuf_next (&message, &field))
    if (field.number == TF_PPROF_SAMPLE_LOCATIONS)
      add_locations (self, field.bytes);
    else if (field.number == TF_PPROF_SAMPLE_LABEL)
      read_label (self, field.bytes, &labels);
    else
      while (field.number == TF_PPROF_SAMPLE_VALUES &&
             tf_protobuf_take_varint (&field.bytes, &value) == TF_FIELD_FOUND)
        tf_vector_push (&self->values, (int64_t) value);
  attributes = tf_attributes_finish_set (&recording->attributes);

  if (message.length > 0 || self->values.length != self->metrics.length ||
      self->stack.length > TF_MAX_DEPTH)
    {
      tf_fault_add (&self->reader.faults[FAULT_DAMAGED], 1, position);
      return self->stack.length;
    }

  n_frames = self->stack.length;
  if (self->stack.length == 0)
    tf_vector_push (&self->stack, tf_functions_add_unknown (&recording->functions, TF_TEXT ("")));
  tf_pruner_cut (&self->pruner, recording, &self->stack);
  sample.stack = tf_tree_add_path (&recording->stacks, &self->stack);
  sample.thread = add_thread (self, labels.texts);
  add_values (self, sample, attributes, position);
  return n_frames;
}

static void
add_metric (Pprof *self, TfText message, uint64_t default_name)
{
  TfRecording *recording = self->reader.recording;
  uint64_t fields[TF_PPROF_N_FIELDS] = { 0 };
  const TfMetricUnit *unit;
  TfText name;

  tf_protobuf_read_numbers (message, fields, G_N_ELEMENTS (fields));
  name = choose (get_string (self, fields[TF_PPROF_TYPE_NAME]), TF_TEXT ("weight"));
  unit = tf_metric_unit_find (get_string (self, fields[TF_PPROF_TYPE_UNIT]));

  if (self->metrics.length == 0 ||
      !tf_text_equal (tf_text (recording->metrics.items[recording->default_metric].name),
                      get_string (self, default_name)))
    recording->default_metric = tf_recording_add_metric (recording, name, unit);
  tf_vector_push (&self->metrics, tf_recording_add_metric (recording, name, unit));
}

/* Returns what is not a whole field. */
static TfText
read_tables (Pprof *self, TfText text)
{
  TfField field;

  for (size_t i = 1; self->reader.error == NULL && tf_protobuf_next (&text, &field); i++)
    if (i % FIELDS_PER_CHECK == 0 && tf_memory_is_low ())
      tf_memory_fail (&self->reader.error);
    else if (field.number == TF_PPROF_STRING)
      tf_vector_push (&self->strings, field.bytes);
    else if (field.number == TF_PPROF_MAPPING)
      table_add (&self->mappings, field.bytes);
    else if (field.number == TF_PPROF_LOCATION)
      table_add (&self->locations, field.bytes);
    else if (field.number == TF_PPROF_FUNCTION)
      table_add (&self->functions, field.bytes);
  return text;
}

static void
warn_of_faults (TfReader *reader)
{
  TfFault damaged = reader->faults[FAULT_DAMAGED];
  TfFault negative = reader->faults[FAULT_NEGATIVE];

  if (damaged.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu damaged sample, at byte %zu",
                                 "skipped %zu damaged samples, from byte %zu", damaged.count),
                    damaged.count, damaged.first_position);
  if (negative.count > 0)
    tf_reader_warn (
        reader,
        tf_ngettext ("skipped %zu negative value; to see a difference, compare the two profiles",
                     "skipped %zu negative values; to see a difference, compare the two profiles",
                     negative.count),
        negative.count);
}

/* A profiler lists every type that it can measure, such as memory in use, even if there was none.
 */
static void
avoid_weightless_default (Pprof *self)
{
  TfRecording *recording = self->reader.recording;
  const TfMetric *metrics = recording->metrics.items;
  g_autofree bool *has_weight = g_new0 (bool, recording->metrics.length);

  for (size_t i = 0; i < recording->samples.length; i++)
    has_weight[recording->samples.items[i].metric] |= recording->samples.items[i].weight > 0;

  for (size_t i = self->metrics.length; i-- > 0 && !has_weight[recording->default_metric];)
    if (has_weight[self->metrics.items[i]])
      {
        /* Translators: a file's name, and the names of two metrics. */
        tf_warnings_add (&recording->notes,
                         _ ("%s: “%s” is 0 throughout, so the default metric is “%s”"),
                         self->reader.name, metrics[recording->default_metric].name,
                         metrics[self->metrics.items[i]].name);
        recording->default_metric = self->metrics.items[i];
      }
}

static void
finish (TfReader *reader)
{
  Pprof *self = (Pprof *) reader;
  TfText all = { self->bytes->str, self->bytes->len };
  TfText rest = read_tables (self, all);
  uint64_t numbers[TF_PPROF_LAST_FIELD] = { 0 };
  size_t n_whole;
  TfField field;

  if (self->strings.length == 0)
    {
      tf_reader_fail (
          reader,
          _ ("the file is cut off before its names; a Go profile is whole only when profiling has stopped"));
      return;
    }
  n_whole = all.length - rest.length;

  tf_protobuf_read_numbers (all, numbers, G_N_ELEMENTS (numbers));
  if (numbers[TF_PPROF_START_TIME] > 0 && numbers[TF_PPROF_START_TIME] <= TF_MAX_TIME)
    reader->clock_offset = (int64_t) numbers[TF_PPROF_START_TIME];

  for (rest = all; tf_protobuf_next (&rest, &field);)
    if (field.number == TF_PPROF_SAMPLE_TYPE)
      add_metric (self, field.bytes, numbers[TF_PPROF_DEFAULT_TYPE]);

  tf_pruner_init (&self->pruner, get_string (self, numbers[TF_PPROF_DROP_FRAMES]),
                  get_string (self, numbers[TF_PPROF_KEEP_FRAMES]), reader);
  self->needs_count = reader->recording->count_metric == TF_NONE;
  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
  for (rest = all; tf_protobuf_next (&rest, &field);)
    if (field.number == TF_PPROF_SAMPLE)
      {
        size_t n_frames = read_sample (self, field.bytes);

        /* One byte can stand for a location of any number of frames. */
        if (reader->error != NULL ||
            !tf_budget_spend (&self->budget, n_frames, &reader->recording->stacks, &reader->error))
          return;
      }

  /* A cut between two strings leaves no field unfinished. */
  if (n_whole < all.length || self->lacks_strings)
    tf_reader_warn (reader, _ ("the file is cut off; read all that is whole, up to byte %zu"),
                    n_whole);
  warn_of_faults (reader);
  avoid_weightless_default (self);
}

static void
init (TfReader *reader)
{
  ((Pprof *) reader)->bytes = g_string_new (NULL);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_gather (reader, ((Pprof *) reader)->bytes, text);
}

static void
clear (TfReader *reader)
{
  Pprof *self = (Pprof *) reader;

  g_string_free (self->bytes, TRUE);
  tf_vector_clear (&self->strings);
  table_clear (&self->mappings);
  table_clear (&self->locations);
  table_clear (&self->functions);
  tf_ids_clear (&self->metrics);
  tf_keys_clear (&self->seen_locations);
  tf_vector_clear (&self->runs);
  tf_ids_clear (&self->frames);
  tf_ids_clear (&self->stack);
  tf_vector_clear (&self->values);
  tf_pruner_clear (&self->pruner);
  tf_keys_clear (&self->seen_labels);
  tf_ids_clear (&self->labels);
}

static bool
is_sample_type (TfText message)
{
  TfField field;

  while (tf_protobuf_next (&message, &field))
    if (field.type != TF_WIRE_VARINT || field.number > TF_PPROF_TYPE_UNIT + 1)
      return false;
  return message.length == 0;
}

static bool
has_right_type (TfField field)
{
  bool is_message = field.number <= TF_PPROF_STRING || field.number == TF_PPROF_PERIOD_TYPE;

  return field.number <= TF_PPROF_LAST_FIELD &&
         (field.type == (is_message ? TF_WIRE_BYTES : TF_WIRE_VARINT) ||
          field.number == TF_PPROF_COMMENT);
}

/* There is no magic number, so all of the head has to fit the schema. */
static TfRecognition
recognize (TfText head, bool is_all)
{
  bool has_type = false;
  bool has_string = false;
  TfFieldStatus status;
  TfField field;

  while ((status = tf_protobuf_take_field (&head, &field)) == TF_FIELD_FOUND)
    {
      if (!has_right_type (field) ||
          (field.number == TF_PPROF_SAMPLE_TYPE && !is_sample_type (field.bytes)) ||
          (field.number == TF_PPROF_STRING && !has_string && field.bytes.length > 0))
        return TF_RECOGNITION_NO;
      has_type |= field.number == TF_PPROF_SAMPLE_TYPE && field.bytes.length > 0;
      has_string |= field.number == TF_PPROF_STRING;
    }
  if (status == TF_FIELD_BAD || (field.number != 0 && !has_right_type (field)))
    return TF_RECOGNITION_NO;
  if (has_type)
    return TF_RECOGNITION_YES;
  return is_all ? TF_RECOGNITION_NO : TF_RECOGNITION_NEED_MORE;
}

const TfFormat tf_format_pprof = {
  .name = "pprof",
  .reader_size = sizeof (Pprof),
  .is_read_whole = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
