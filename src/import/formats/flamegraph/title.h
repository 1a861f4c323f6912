/* Reads the title that a box of a flame graph shows as its tooltip. */

#pragma once

#include "base/decimal.h"

/* Its texts point into the title. */
typedef struct {
  TfText name;
  bool has_total;
  TfDecimal total;
  TfText unit;
  bool is_difference; /* it also tells how the total has changed */
} TfBoxTitle;

/* `NAME (1,234 UNIT, 5.6%)`, as flamegraph.pl and inferno write it. Any other is all name. */
TfBoxTitle tf_box_title_parse (TfText text);

/* Tailfire's own: the name, and in English, `Total 4.5 UNIT (…)` on the next line. */
TfBoxTitle tf_box_title_parse_own (TfText text);
