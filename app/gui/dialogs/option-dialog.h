/* Asks for the value of an option, and checks it while it is typed. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

void tf_option_dialog_show (GtkWindow *parent, TfViewState *state, TfOption option);
