/* Asks for the value of an option, and checks it while it is typed. */

#pragma once

#include "gui/model/document.h"

#include <gtk/gtk.h>

void tf_option_dialog_show (GtkWindow *parent, TfDocument *document, TfOption option);
