/* The part of the Record dialog that says how to record. It remembers all of that. */

#pragma once

#include "record/record.h"

#include <adwaita.h>

#define TF_TYPE_RECORD_OPTIONS (tf_record_options_get_type ())
G_DECLARE_FINAL_TYPE (TfRecordOptions, tf_record_options, TF, RECORD_OPTIONS, GtkBox)

/* Returns a copy of @target with the options filled in, for tf_record_settings_free(). */
TfRecordSettings *tf_record_options_apply (TfRecordOptions *self, TfRecordSettings target);
