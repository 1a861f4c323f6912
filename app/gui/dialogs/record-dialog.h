/* Asks what to record: a command, or one of the running processes. */

#pragma once

#include "record/record.h"

#include <adwaita.h>

/* @subject is the name of the program. */
typedef void (*TfRecordFunc) (GtkWindow *parent, const TfRecordSettings *settings,
                              const char *subject);

#define TF_TYPE_RECORD_DIALOG (tf_record_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TfRecordDialog, tf_record_dialog, TF, RECORD_DIALOG, AdwBin)

void tf_record_dialog_show (GtkWindow *parent, TfRecordFunc start);
