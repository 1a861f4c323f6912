/* Tells what a recording holds, and how it was made. */

#pragma once

#include "model/recording.h"

#include <gtk/gtk.h>

void tf_summary_dialog_show (GtkWindow *parent, const TfRecording *recording);
