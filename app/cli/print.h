/* Prints JSON on standard output. */

#pragma once

#include "base/decimal.h"

#include <cJSON.h>

/* cJSON's own numbers are doubles, which would round large weights. */
void tf_json_add_number (cJSON *object, const char *key, TfNumberText number);

/* Appends an empty object to @array and returns it. */
cJSON *tf_json_append_object (cJSON *array);
void tf_json_print (const cJSON *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cJSON, cJSON_Delete)
