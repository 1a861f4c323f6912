/* Records a program, or the traces that a receiver gets, into a new file, on a worker thread. A
 * TfLoader follows that file meanwhile.
 *
 * Its property "state" tells how far it has come. A recorder that is running keeps itself alive,
 * so the file is completed even if its tab is closed. */

#pragma once

#include "gui/model/receiver.h"
#include "record/record.h"

#include <glib-object.h>

typedef enum {
  TF_RECORDER_RUNNING,
  TF_RECORDER_STOPPING,
  TF_RECORDER_FINISHED,
  TF_RECORDER_FAILED,
} TfRecorderState;

#define TF_TYPE_RECORDER_STATE (tf_recorder_state_get_type ())
GType tf_recorder_state_get_type (void);

#define TF_TYPE_RECORDER (tf_recorder_get_type ())
G_DECLARE_FINAL_TYPE (TfRecorder, tf_recorder, TF, RECORDER, GObject)

/* Starts recording into a file in @folder, which is named after @program and the time. Returns NULL
 * if that file cannot be created. */
TfRecorder *tf_recorder_new (const TfRecordSettings *settings, const char *folder,
                             const char *program, GError **error);

TfRecorder *tf_recorder_new_for_receiver (TfReceiver *receiver, const char *folder, GError **error);

/* Stopping takes a moment, because the file has to be completed. */
void tf_recorder_stop (TfRecorder *self);

const char *tf_recorder_get_path (TfRecorder *self);
TfRecorderState tf_recorder_get_state (TfRecorder *self);

/* Whether it has finished or failed. */
bool tf_recorder_has_ended (TfRecorder *self);

/* Why it failed, or NULL. */
const char *tf_recorder_get_error (TfRecorder *self);

/* It is empty until the recorder has ended. */
const TfRecordOutcome *tf_recorder_get_outcome (TfRecorder *self);

/* What it was started with. It has either a receiver or the other two, and NULL for the rest. */
TfReceiver *tf_recorder_get_receiver (TfRecorder *self);
const TfRecordSettings *tf_recorder_get_settings (TfRecorder *self);
const char *tf_recorder_get_program (TfRecorder *self);
