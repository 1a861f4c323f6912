/* Writes text into CSV so that a spreadsheet takes it as text. */

#pragma once

#include "analysis/listing.h"

#include <stdio.h>

void tf_csv_write_text (FILE *output, const char *text);

/* Amounts are plain numbers, in the metric's unit. */
void tf_csv_write_listing (FILE *output, const TfListing *listing);
