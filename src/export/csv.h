/* Writes text into CSV so that a spreadsheet takes it as text. */

#pragma once

#include <stdio.h>

void tf_csv_write_text (FILE *output, const char *text);
