/* What a tab shows while its receiver has no trace yet: how to send some, and how many spans have
 * come. */

#pragma once

#include "gui/model/receiver.h"

#include <adwaita.h>

#define TF_TYPE_RECEIVER_STATUS (tf_receiver_status_get_type ())
G_DECLARE_FINAL_TYPE (TfReceiverStatus, tf_receiver_status, TF, RECEIVER_STATUS, AdwBin)

/* Once, before it is shown. */
void tf_receiver_status_set_receiver (TfReceiverStatus *self, TfReceiver *receiver);
