#include "diagnosis/column-builder.h"

#include "diagnosis/restatement.h"
#include "requests/operations.h"

#define KEY_OF_EXCEPTION "exception.type"

/* With more values than this, some span of a request is bound to have any one of them. */
#define MAX_VALUES_OF_ANY_SPAN 8

/* A column in the making. */
typedef struct {
  uint32_t key;
  TfAttributeColumn first; /* of the first span in each request */
  TfNames texts;           /* of its levels */

  TfAttributeColumn any; /* of every span, until it has too many values */
  TfNames any_texts;
  bool has_later_spans;
} Draft;

/* The levels that an attribute has in the drafts of one holder. */
typedef struct {
  uint32_t round;
  uint32_t first;
  uint32_t any;
} Levels;

typedef struct {
  const TfTraceInput *traces;
  uint32_t *keys; /* the builder's id for each of the input's */
  Levels *of_attributes;
  Levels *of_functions;
  bool has_exceptions;
} Input;

struct TfColumnBuilder {
  TfAttributeColumns *columns;
  const TfRequestTable *table;
  Input inputs[TF_MAX_TRACE_INPUTS];
  TfNames keys;
  uint32_t name_key;
  uint32_t exception_key;
  TfNames restating_keys;
  TfNames doubtful_keys;

  /* For the holder at hand. */
  uint32_t round;
  const TfHolder *holder;
  bool has_repeated_spans;
  uint32_t *draft_of_key;
  TF_VECTOR (Draft) drafts;
  TfSeries durations;
};

/* The span whose attributes are being added. */
typedef struct {
  uint32_t row;
  bool is_first;
} Carrier;

static Draft *
get_draft (TfColumnBuilder *builder, uint32_t key)
{
  if (builder->draft_of_key[key] >= builder->drafts.length)
    {
      TfAttributeColumn column = { .key = tf_names_intern (&builder->columns->texts,
                                                           builder->keys.texts.items[key]),
                                   .holder = builder->holder };

      builder->draft_of_key[key] = (uint32_t) builder->drafts.length;
      tf_vector_push (&builder->drafts, (Draft){ .key = key, .first = column, .any = column });
    }
  return &builder->drafts.items[builder->draft_of_key[key]];
}

/* Values with the same text are one level, whatever their type or input. */
static uint32_t
add_level (TfAttributeColumn *column, TfNames *texts, const TfValue *value)
{
  g_autofree char *text = tf_value_to_text (value);
  uint32_t level = tf_names_add_verbatim (texts, tf_text (text));

  if (level >= column->levels.length)
    tf_vector_push (&column->levels, (TfLevel){ .number = tf_value_get_number (value) });
  return level;
}

static void
add_entry (TfAttributeColumn *column, uint32_t row, uint32_t level)
{
  tf_vector_push (&column->entries, (TfEntry){ row, level });
  column->levels.items[level].n_entries++;
}

static bool
has_entry (const TfAttributeColumn *column, uint32_t row, uint32_t level)
{
  for (size_t i = column->entries.length; i-- > 0 && column->entries.items[i].row == row;)
    if (level == TF_NONE || column->entries.items[i].level == level)
      return true;
  return false;
}

static void
add_value (TfColumnBuilder *builder, Carrier carrier, uint32_t key, const TfValue *value,
           Levels *levels)
{
  Draft *draft = get_draft (builder, key);

  if (levels->round != builder->round)
    *levels = (Levels){ .round = builder->round, .first = TF_NONE, .any = TF_NONE };

  if (carrier.is_first && !has_entry (&draft->first, carrier.row, TF_NONE))
    {
      if (levels->first == TF_NONE)
        levels->first = add_level (&draft->first, &draft->texts, value);
      add_entry (&draft->first, carrier.row, levels->first);
    }
  if (!builder->has_repeated_spans || draft->any.levels.length > MAX_VALUES_OF_ANY_SPAN)
    return;

  if (levels->any == TF_NONE)
    levels->any = add_level (&draft->any, &draft->any_texts, value);
  if (!has_entry (&draft->any, carrier.row, levels->any))
    {
      add_entry (&draft->any, carrier.row, levels->any);
      draft->has_later_spans |= !carrier.is_first;
    }
}

/* With @only_key, the set's other attributes are passed over. */
static void
add_set (TfColumnBuilder *builder, Carrier carrier, const Input *input, uint32_t set_id,
         uint32_t only_key)
{
  const TfAttributes *attributes = &input->traces->recording->attributes;
  TfAttributeSet set = tf_attributes_get_set (attributes, set_id);

  for (size_t i = 0; i < set.length; i++)
    {
      const TfAttribute *attribute = &attributes->list.items[set.ids[i]];
      uint32_t key = input->keys[attribute->key];

      if (only_key == TF_NONE || key == only_key)
        add_value (builder, carrier, key, &attribute->value, &input->of_attributes[set.ids[i]]);
    }
}

/* Beside its attributes, a span has the ids in its name, and the type of what it threw. */
static void
add_span (TfColumnBuilder *builder, Carrier carrier, const Input *input, const TfSpan *span)
{
  const TfRecording *recording = input->traces->recording;
  TfSpanDetails details = tf_span_tables_get_details (&recording->span_tables, span);
  const char *operation = tf_function_get_operation (
      tf_functions_get (&recording->functions, span->function));

  add_set (builder, carrier, input, span->attributes, TF_NONE);
  for (uint32_t i = details.first_event; i < details.end_event && input->has_exceptions; i++)
    add_set (builder, carrier, input, recording->span_tables.events.items[i].attributes,
             builder->exception_key);
  if (operation != NULL)
    {
      TfValue name = tf_value_from_text (tf_text (operation));

      add_value (builder, carrier, builder->name_key, &name, &input->of_functions[span->function]);
    }
}

static bool
are_alike (const TfSpan *a, const TfSpan *b)
{
  return a->attributes == b->attributes && a->function == b->function && a->status == b->status;
}

static void
add_request (TfColumnBuilder *builder, uint32_t position, const uint32_t *spans)
{
  const TfRequestTable *table = builder->table;
  const TfProfile *profile = table->view->profile;
  uint32_t row = builder->holder->rows.items[position];
  const TfTraceInput *traces = tf_profile_get_trace_input (
      profile, &profile->recording->requests.items[table->rows.items[row].request]);
  const Input *input = &builder->inputs[traces - profile->traces->inputs];

  for (uint32_t i = 0; i < builder->holder->n_spans.items[position]; i++)
    {
      const TfSpan *span = &traces->recording->spans.items[table->spans.items[spans[i]]];
      Carrier carrier = { .row = row, .is_first = i == 0 };

      if (builder->holder->is_resource)
        add_set (builder, carrier, input, span->resource, TF_NONE);
      else if (i == 0 ||
               !are_alike (span, &traces->recording->spans.items[table->spans.items[spans[i - 1]]]))
        add_span (builder, carrier, input, span);
      if (i == 0)
        tf_series_add (&builder->durations, (double) span->duration, position);
    }
}

/* Such numbers are names, and have no order. */
static bool
is_identifier (const char *key)
{
  return g_str_has_suffix (key, ".port") || g_str_has_suffix (key, ".pid") ||
         g_str_has_suffix (key, "thread.id");
}

/* Takes over @column if it has anything to test. A value in fewer than three requests is an id. */
static void
keep_column (TfColumnBuilder *builder, TfAttributeColumn *column, const TfNames *texts)
{
  bool is_numeric = !column->is_of_any_span && !is_identifier (column->key) &&
                    tf_attribute_column_is_numeric (column);
  bool is_measurement = is_numeric && column->levels.length > MAX (2, column->entries.length / 10);

  for (size_t i = 0; i < column->levels.length && !is_measurement; i++)
    if (column->levels.items[i].n_entries >= TF_FEWEST_SLOW_REQUESTS)
      {
        uint32_t text = tf_names_add_verbatim (&builder->columns->texts, texts->texts.items[i]);

        column->levels.items[i].text = builder->columns->texts.texts.items[text].data;
        column->n_tested_levels++;
      }
  if (is_numeric && column->levels.length > 2)
    tf_attribute_column_place_bounds (column);

  if (column->n_tested_levels > 0 || column->bounds.length > 0)
    {
      tf_vector_push (&builder->columns->list, *column);
      *column = (TfAttributeColumn){ 0 };
    }
}

static bool
varies (const TfAttributeColumn *column)
{
  return column->entries.length >= TF_FEWEST_SLOW_REQUESTS &&
         (column->levels.length > 1 || column->entries.length < column->holder->rows.length);
}

static void
finish_draft (TfColumnBuilder *builder, Draft *draft)
{
  TfRestatement restatement = TF_RESTATES_NOT;
  TfText key = builder->keys.texts.items[draft->key];

  if (varies (&draft->first) && !builder->holder->is_resource)
    restatement = tf_restatement_judge (&draft->first, &builder->durations, &draft->texts);
  if (restatement == TF_RESTATES_SURELY)
    tf_names_add (&builder->restating_keys, key);
  if (restatement == TF_RESTATES_MAYBE && builder->holder->is_root)
    tf_names_add (&builder->doubtful_keys, key);

  draft->first.may_restate_duration = draft->any.may_restate_duration = restatement !=
                                                                        TF_RESTATES_NOT;
  draft->any.is_of_any_span = true;
  if (varies (&draft->first) && !tf_restatement_is_counter (&draft->first))
    keep_column (builder, &draft->first, &draft->texts);
  if (draft->has_later_spans && draft->any.levels.length <= MAX_VALUES_OF_ANY_SPAN &&
      varies (&draft->any))
    keep_column (builder, &draft->any, &draft->any_texts);

  builder->draft_of_key[draft->key] = TF_NONE;
  tf_attribute_column_clear (&draft->first);
  tf_attribute_column_clear (&draft->any);
  tf_names_clear (&draft->texts);
  tf_names_clear (&draft->any_texts);
}

void
tf_column_builder_add (TfColumnBuilder *builder, const TfHolder *holder, const TfIds *spans)
{
  const uint32_t *next = spans->items;

  builder->round++;
  builder->holder = holder;
  builder->has_repeated_spans = spans->length > holder->rows.length;
  for (uint32_t i = 0; i < holder->rows.length; i++)
    {
      add_request (builder, i, next);
      next += holder->n_spans.items[i];
    }

  tf_series_sort (&builder->durations);
  for (size_t i = 0; i < builder->drafts.length; i++)
    finish_draft (builder, &builder->drafts.items[i]);
  builder->drafts.length = 0;
  builder->durations.length = 0;
}

TfColumnBuilder *
tf_column_builder_new (TfAttributeColumns *columns, const TfRequestTable *table)
{
  const TfTraceSet *traces = table->view->profile->traces;
  TfColumnBuilder *builder = g_new0 (TfColumnBuilder, 1);

  builder->columns = columns;
  builder->table = table;
  builder->name_key = tf_names_add (&builder->keys, TF_TEXT (TF_KEY_SPAN_NAME));
  builder->exception_key = tf_names_add (&builder->keys, TF_TEXT (KEY_OF_EXCEPTION));
  for (size_t i = 0; i < traces->n_inputs; i++)
    {
      const TfRecording *recording = traces->inputs[i].recording;
      const TfNames *keys = &recording->attributes.keys;

      builder->inputs[i] = (Input){
        .traces = &traces->inputs[i],
        .keys = g_new (uint32_t, keys->texts.length + 1),
        .of_attributes = g_new0 (Levels, recording->attributes.list.length + 1),
        .has_exceptions = tf_names_find (keys, TF_TEXT (KEY_OF_EXCEPTION)) != TF_NONE,
        .of_functions = g_new0 (Levels, tf_functions_get_count (&recording->functions) + 1),
      };
      for (size_t key = 0; key < keys->texts.length; key++)
        builder->inputs[i].keys[key] = tf_names_add (&builder->keys, keys->texts.items[key]);
    }
  builder->draft_of_key = tf_ids_new_unset (builder->keys.texts.length);
  return builder;
}

/* The spans beneath a root often copy its attributes, and with them, what those restate. */
static void
drop_restatements (TfColumnBuilder *builder)
{
  TfAttributeColumns *columns = builder->columns;
  size_t n_kept = 0;

  for (size_t i = 0; i < columns->list.length; i++)
    {
      TfAttributeColumn column = columns->list.items[i];

      column.may_restate_duration |= tf_names_find (&builder->doubtful_keys,
                                                    tf_text (column.key)) != TF_NONE;
      if (!column.holder->is_resource &&
          tf_names_find (&builder->restating_keys, tf_text (column.key)) != TF_NONE)
        tf_attribute_column_clear (&column);
      else
        columns->list.items[n_kept++] = column;
    }
  columns->list.length = n_kept;
}

void
tf_column_builder_finish (TfColumnBuilder *builder)
{
  drop_restatements (builder);
  for (size_t i = 0; i < TF_MAX_TRACE_INPUTS; i++)
    {
      g_free (builder->inputs[i].keys);
      g_free (builder->inputs[i].of_attributes);
      g_free (builder->inputs[i].of_functions);
    }
  tf_names_clear (&builder->keys);
  tf_names_clear (&builder->restating_keys);
  tf_names_clear (&builder->doubtful_keys);
  g_free (builder->draft_of_key);
  tf_vector_clear (&builder->drafts);
  tf_series_clear (&builder->durations);
  g_free (builder);
}
