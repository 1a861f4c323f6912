/* Prints aligned tables and JSON on standard output. */

#pragma once

#include "base/decimal.h"

#include <cJSON.h>

typedef struct TfTable TfTable;

/* @alignments has a letter for each column: l for left, r for right. */
TfTable *tf_table_new (const char *alignments);

/* Adds the next cell, row by row. The second takes ownership of @text. */
void tf_table_add (TfTable *table, const char *text);
void tf_table_take (TfTable *table, char *text);

void tf_table_print (const TfTable *table);
void tf_table_free (TfTable *table);

/* cJSON's own numbers are doubles, which would round large weights. */
void tf_json_add_number (cJSON *object, const char *key, TfNumberText number);

/* Appends an empty object to @array and returns it. */
cJSON *tf_json_append_object (cJSON *array);
void tf_json_print (const cJSON *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfTable, tf_table_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cJSON, cJSON_Delete)
