#include "import/formats/firefox/table.h"

#include "io/json-scan.h"

#include <math.h>

#define MAX_COLUMNS 64

TfJsonObject
tf_json_object_new (TfText text)
{
  TfJsonObject object = { 0 };
  TfJsonStatus status = tf_json_enter (&text, '{');
  TfText key;

  while (status == TF_JSON_FOUND && (status = tf_json_take_key (&text, &key)) == TF_JSON_FOUND)
    {
      TfText value = text;

      status = tf_json_take_value (&text, &value);
      tf_vector_push (&object.keys, key);
      tf_vector_push (&object.values, status == TF_JSON_FOUND ? value : text);
    }
  object.is_whole = status == TF_JSON_CLOSED;
  return object;
}

TfCells
tf_cells_new (TfText array)
{
  TfCells cells = { 0 };
  TfText cell;

  if (tf_json_enter (&array, '[') == TF_JSON_FOUND)
    while (tf_json_take_element (&array, &cell) == TF_JSON_FOUND)
      tf_vector_push (&cells, cell);
  return cells;
}

void
tf_json_object_clear (TfJsonObject *object)
{
  tf_vector_clear (&object->keys);
  tf_vector_clear (&object->values);
}

void
tf_cells_clear (TfCells *cells)
{
  tf_vector_clear (cells);
}

void
tf_numbers_clear (TfNumbers *numbers)
{
  tf_vector_clear (numbers);
}

TfText
tf_json_object_get (const TfJsonObject *object, const char *key)
{
  for (size_t i = 0; i < object->keys.length; i++)
    if (tf_text_equal (object->keys.items[i], tf_text (key)))
      return object->values.items[i];
  return TF_TEXT ("");
}

static double
to_number (TfText cell)
{
  double number;

  return cell.length > 0 && cell.data[0] != 'n' && tf_json_read_number (cell, &number) ? number
                                                                                       : NAN;
}

double
tf_json_object_get_number (const TfJsonObject *object, const char *key)
{
  return to_number (tf_json_object_get (object, key));
}

TfText
tf_cell_to_text (TfText cell, TfJsonParser *parser, TfNames *names)
{
  const cJSON *json = tf_text_has_prefix (cell, TF_TEXT ("\"")) ? tf_json_parse (parser, cell)
                                                                : NULL;
  TfText text = json != NULL && cJSON_IsString (json) ? tf_text (json->valuestring) : TF_TEXT ("");
  uint32_t id = tf_names_add (names, tf_text_is_digits (cell) ? cell : text);

  return names->texts.items[id];
}

TfText
tf_json_object_get_text (const TfJsonObject *object, const char *key, TfJsonParser *parser,
                         TfNames *names)
{
  return tf_cell_to_text (tf_json_object_get (object, key), parser, names);
}

/* Goes through the cells of one column. */
typedef struct {
  TfText rest;
  int position; /* in a row of Gecko's, or -1 */
} Cursor;

static Cursor
start_column (const TfJsonObject *table, const char *column)
{
  g_auto (TfJsonObject) schema = tf_json_object_new (tf_json_object_get (table, "schema"));
  double position = tf_json_object_get_number (&schema, column);
  Cursor cursor = { .rest = tf_json_object_get (table, column), .position = -1 };

  if (schema.keys.length > 0 && position >= 0 && position < MAX_COLUMNS)
    cursor = (Cursor){ .rest = tf_json_object_get (table, "data"), .position = (int) position };
  else if (schema.keys.length > 0)
    cursor.rest = TF_TEXT ("");
  if (tf_json_enter (&cursor.rest, '[') != TF_JSON_FOUND)
    cursor.rest = TF_TEXT ("");
  return cursor;
}

/* A row may be too short. */
static bool
take_cell (Cursor *cursor, TfText *cell)
{
  TfText row;

  if (tf_json_take_element (&cursor->rest, cell) != TF_JSON_FOUND)
    return false;

  row = *cell;
  if (cursor->position >= 0)
    tf_json_enter (&row, '[');
  for (int i = 0; i <= cursor->position; i++)
    if (tf_json_take_element (&row, cell) != TF_JSON_FOUND)
      {
        *cell = TF_TEXT ("");
        break;
      }
  return true;
}

TfCells
tf_table_read_cells (const TfJsonObject *table, const char *column)
{
  Cursor cursor = start_column (table, column);
  TfCells cells = { 0 };
  TfText cell;

  while (take_cell (&cursor, &cell))
    tf_vector_push (&cells, cell);
  return cells;
}

TfNumbers
tf_table_read_numbers (const TfJsonObject *table, const char *column)
{
  Cursor cursor = start_column (table, column);
  TfNumbers numbers = { 0 };
  TfText cell;

  while (take_cell (&cursor, &cell))
    tf_vector_push (&numbers, to_number (cell));
  return numbers;
}

double
tf_numbers_get (const TfNumbers *numbers, size_t row)
{
  return row < numbers->length ? numbers->items[row] : NAN;
}

uint32_t
tf_numbers_get_index (const TfNumbers *numbers, size_t row, size_t count)
{
  double number = tf_numbers_get (numbers, row);

  return number >= 0 && number < (double) count ? (uint32_t) number : TF_NONE;
}
