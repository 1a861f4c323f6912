/* Shows the first of some warnings, and the whole list on request. */

#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define TF_TYPE_WARNING_BAR (tf_warning_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfWarningBar, tf_warning_bar, TF, WARNING_BAR, AdwBin)

/* Once closed, the bar stays so until the warnings differ. */
void tf_warning_bar_set_warnings (TfWarningBar *self, GStrv warnings);
void tf_warning_bar_offer_symbols (TfWarningBar *self, bool are_missing);
