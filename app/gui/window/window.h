/* The main window: a tab for each profile, and the actions that work on the one in front. */

#pragma once

#include "gui/model/loader.h"
#include "gui/model/view-kind.h"

#include <adwaita.h>

#define TF_TYPE_WINDOW (tf_window_get_type ())
G_DECLARE_FINAL_TYPE (TfWindow, tf_window, TF, WINDOW, AdwApplicationWindow)

TfWindow *tf_window_new (GtkApplication *application);

/* Starts @loader, and shows it in a new tab. @options may be NULL. If its inputs are saved views,
 * it opens those instead. */
void tf_window_open (TfWindow *self, TfLoader *loader, const TfOptions *options,
                     TfInitialView initial);

/* Opens a tab that receives traces. It keeps the last @duration nanoseconds, or with 0, all.
 * @options may be NULL. */
void tf_window_receive (TfWindow *self, TfListenSettings settings, int64_t duration,
                        const TfOptions *options);

/* Keeps the tabs in the settings, so that the next run can restore them. */
void tf_window_remember_open_tabs (TfWindow *self);
