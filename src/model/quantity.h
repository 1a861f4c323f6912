/* Writes amounts for people, in real units and the locale's digits: "632 ms", "4,310 samples".
 * Each function returns text for the caller to free. */

#pragma once

#include "model/recording.h"

typedef enum {
  TF_AMOUNTS_FITTING,      /* 632 ms, 1.2 GB */
  TF_AMOUNTS_MILLISECONDS, /* every time in those, so that columns compare at a glance */
  TF_AMOUNTS_SMALLEST,     /* 631,600,000 ns, 1,200,000,000 B */
} TfAmountStyle;

/* For the whole process, like the locale. */
void tf_set_amount_style (TfAmountStyle style);

/* @amount is in the metric's unit. */
char *tf_format_amount (double amount, const TfMetric *metric);

/* The same for a sum of the recording's own weights. */
char *tf_metric_format (const TfMetric *metric, int64_t weight);

char *tf_format_duration (double nanoseconds);

/* With all its digits, in the unit that suits @largest. */
char *tf_format_instant (int64_t nanoseconds, int64_t largest);

/* With grouped thousands, and decimals only where they matter. */
char *tf_format_number (double number);

/* With up to @decimals decimals. */
char *tf_format_decimals (double number, int decimals);

/* @fraction is 1 for all. */
char *tf_format_percent (double fraction);

/* Joins up to a screenful of the distinct @names with commas, and counts the rest. */
char *tf_format_list (const GPtrArray *names);
