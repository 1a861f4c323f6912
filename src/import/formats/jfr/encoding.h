/* The numbers and strings of a flight recording. */

#pragma once

#include "io/bytes.h"

/* The first byte of a string. */
enum {
  TF_JFR_STRING_CONSTANT = 2,
  TF_JFR_STRING_UTF8,
  TF_JFR_STRING_UTF16,
  TF_JFR_STRING_LATIN1,
};

uint64_t tf_jfr_take_varint (TfBytes *bytes);
float tf_jfr_take_float (TfBytes *bytes);
double tf_jfr_take_double (TfBytes *bytes);
void tf_jfr_skip_string (TfBytes *bytes);

/* UTF-8 for the caller to free. Null and a reference to a constant give an empty string. */
char *tf_jfr_take_string (TfBytes *bytes);
