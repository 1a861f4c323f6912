/* Removes the parts of names that keep like functions apart. */

#pragma once

#include "model/functions.h"

/* Replaces the content of @stripped with @name, each balanced <…> replaced by @replacement. */
void tf_strip_templates (GString *stripped, TfText name, const char *replacement);

/* Whether any name has the number that a JVM gives a lambda anew in each run. */
bool tf_functions_have_lambda_numbers (const TfFunctions *functions);

/* Replaces the content of @stripped with @name, less the number of a JVM's lambda. */
void tf_strip_lambda_number (GString *stripped, TfText name);

/* What py-spy puts after the name of a function, as in `parse (load.py:3)`. */
typedef struct {
  TfText file;
  uint32_t line; /* 0 if the name has no such ending */
} TfNamedLine;

TfNamedLine tf_name_find_line (TfText name);
bool tf_functions_have_lines_in_names (const TfFunctions *functions);
