#include "diagnosis/columns.h"

#include "diagnosis/column-builder.h"

typedef enum {
  HELD_BY_OPERATION,
  HELD_BY_ROOT,
  HELD_BY_RESOURCE,
} HolderKind;

typedef struct {
  TfAttributeColumns *columns;
  TfKeys keys;             /* of the holders: pairs of a kind, and a name or a service */
  TF_VECTOR (TfIds) spans; /* for each holder */
} Gathering;

static void
free_holder (void *data)
{
  TfHolder *holder = data;

  tf_ids_clear (&holder->rows);
  tf_ids_clear (&holder->n_spans);
  g_free (holder);
}

static TfHolder *
add_holder (TfAttributeColumns *columns, HolderKind kind, uint32_t service)
{
  TfHolder *holder = g_new0 (TfHolder, 1);

  holder->service = service;
  holder->is_root = kind == HELD_BY_ROOT;
  holder->is_resource = kind == HELD_BY_RESOURCE;
  g_ptr_array_add (columns->holders, holder);
  return holder;
}

typedef struct {
  uint32_t row;
  uint32_t position; /* among the table's spans */
  uint32_t name;
  uint32_t service;
} HeldSpan;

/* A service's resource is that of its first span. */
static void
give_to_holder (Gathering *gathering, HolderKind kind, HeldSpan span)
{
  uint32_t index = tf_keys_add (&gathering->keys,
                                tf_key_from_pair (kind, kind == HELD_BY_OPERATION ? span.name
                                                                                  : span.service));
  TfHolder *holder;

  if (index >= gathering->spans.length)
    {
      add_holder (gathering->columns, kind, span.service);
      tf_vector_push (&gathering->spans, (TfIds){ 0 });
    }

  holder = gathering->columns->holders->pdata[index];
  if (holder->rows.length == 0 || *tf_vector_last (&holder->rows) != span.row)
    {
      tf_vector_push (&holder->rows, span.row);
      tf_vector_push (&holder->n_spans, 0);
    }
  else if (kind == HELD_BY_RESOURCE)
    return;
  ++*tf_vector_last (&holder->n_spans);
  tf_vector_push (&gathering->spans.items[index], span.position);
}

static void
gather_request (Gathering *gathering, const TfRequestTable *table, uint32_t index)
{
  const TfProfile *profile = table->view->profile;
  const TfRow *row = &table->rows.items[index];
  const TfTraceInput *input =
      tf_profile_get_trace_input (profile, &profile->recording->requests.items[row->request]);

  for (uint32_t position = row->first_span; position < row->end_span; position++)
    {
      uint32_t name = input->names[table->spans.items[position]];
      HeldSpan span = { .row = index,
                        .position = position,
                        .name = name,
                        .service = profile->traces->service_of_name.items[name] };

      give_to_holder (gathering, position == row->first_span ? HELD_BY_ROOT : HELD_BY_OPERATION,
                      span);
      give_to_holder (gathering, HELD_BY_RESOURCE, span);
    }
}

static void
add_start_column (TfAttributeColumns *columns, const TfRequestTable *table)
{
  TfHolder *holder = add_holder (columns, HELD_BY_ROOT, TF_NONE);
  TfAttributeColumn column = { .holder = holder };

  for (uint32_t row = 0; row < table->rows.length; row++)
    {
      tf_vector_push (&holder->rows, row);
      tf_vector_push (&holder->n_spans, 1);
      tf_vector_push (&column.entries, (TfEntry){ .row = row, .level = row });
      tf_vector_push (&column.levels,
                      (TfLevel){ .number = (double) table->rows.items[row].start, .n_entries = 1 });
    }
  tf_attribute_column_place_bounds (&column);
  tf_vector_push (&columns->list, column);
}

void
tf_attribute_columns_fill (TfAttributeColumns *columns, const TfRequestTable *table,
                           GCancellable *cancellable)
{
  TfColumnBuilder *builder = tf_column_builder_new (columns, table);
  Gathering gathering = { .columns = columns };

  columns->holders = g_ptr_array_new_with_free_func (free_holder);
  for (uint32_t row = 0; row < table->rows.length; row++)
    gather_request (&gathering, table, row);

  for (size_t i = 0; i < gathering.spans.length; i++)
    {
      const TfHolder *holder = columns->holders->pdata[i];

      if (holder->rows.length > TF_FEWEST_SLOW_REQUESTS &&
          !g_cancellable_is_cancelled (cancellable))
        tf_column_builder_add (builder, holder, &gathering.spans.items[i]);
      tf_ids_clear (&gathering.spans.items[i]);
    }
  tf_column_builder_finish (builder);
  add_start_column (columns, table);

  tf_keys_clear (&gathering.keys);
  tf_vector_clear (&gathering.spans);
}

void
tf_attribute_columns_clear (TfAttributeColumns *columns)
{
  for (size_t i = 0; i < columns->list.length; i++)
    tf_attribute_column_clear (&columns->list.items[i]);
  tf_vector_clear (&columns->list);
  g_clear_pointer (&columns->holders, g_ptr_array_unref);
  tf_names_clear (&columns->texts);
}
