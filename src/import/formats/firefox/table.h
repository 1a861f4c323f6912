/* The tables of a Firefox profile, which are most of its size. They are read straight from its
 * text, a column at a time, since a tree of all their numbers would take ten times the memory. A
 * processed profile has an array for each column. Gecko has an array for each row, and a schema. */

#pragma once

#include "base/names.h"
#include "io/json.h"

/* Values of JSON, as they are written. */
typedef TF_VECTOR (TfText) TfCells;

/* Null, and whatever else is no number, is NAN. */
typedef TF_VECTOR (double) TfNumbers;

typedef struct {
  TfCells keys;
  TfCells values;
  bool is_whole; /* otherwise its last value has all that is left of the text */
} TfJsonObject;

/* These two take what is whole of a text that is cut off, and are empty for any other value. */
TfJsonObject tf_json_object_new (TfText text);
TfCells tf_cells_new (TfText array);

void tf_json_object_clear (TfJsonObject *object);
void tf_cells_clear (TfCells *cells);
void tf_numbers_clear (TfNumbers *numbers);

/* Each is empty, or NAN, if there is no such member. The text of the last belongs to @names. */
TfText tf_json_object_get (const TfJsonObject *object, const char *key);
double tf_json_object_get_number (const TfJsonObject *object, const char *key);
TfText tf_json_object_get_text (const TfJsonObject *object, const char *key, TfJsonParser *parser,
                                TfNames *names);

/* The text of a string or a number; it belongs to @names. */
TfText tf_cell_to_text (TfText cell, TfJsonParser *parser, TfNames *names);

TfCells tf_table_read_cells (const TfJsonObject *table, const char *column);
TfNumbers tf_table_read_numbers (const TfJsonObject *table, const char *column);

/* NAN beyond the end. */
double tf_numbers_get (const TfNumbers *numbers, size_t row);

/* The number in @row as the index of one of @count things, or TF_NONE. */
uint32_t tf_numbers_get_index (const TfNumbers *numbers, size_t row, size_t count);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfJsonObject, tf_json_object_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfCells, tf_cells_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfNumbers, tf_numbers_clear)
