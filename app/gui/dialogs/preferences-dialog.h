/* The dialog of preferences. */

#pragma once

#include <gtk/gtk.h>

void tf_preferences_show (GtkWindow *parent);
