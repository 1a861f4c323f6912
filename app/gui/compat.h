/* Everything that differs between the toolkits that Tailfire builds against. Each function uses
 * today's API where GTK and libadwaita have it, and otherwise that of GTK 4.8 and libadwaita 1.2.
 * No other file checks a version. */

#pragma once

#include <adwaita.h>
#include <stdbool.h>

/* Call it once, after GTK has started. */
void tf_compat_init (void);

/* The colour of the widget's text. */
void tf_widget_get_color (GtkWidget *widget, GdkRGBA *color);

/* Puts @text on the clipboard, however long it is. */
void tf_widget_copy_text (GtkWidget *widget, const char *text);

/* Dialogs. A newer toolkit shows them inside the window, and an older one as modal windows. */

/* A dialog around @content, which brings its own header bar. With a @height of -1, it fits that. */
GtkWidget *tf_dialog_new (const char *title, GtkWidget *content, int width, int height);

GtkWidget *tf_preferences_dialog_new (AdwPreferencesPage *page, int height);

/* It has the properties that AdwAboutDialog and AdwAboutWindow share. */
GtkWidget *tf_about_dialog_new (void);

/* Each section of @shortcuts has a label, and each of its items a label and an "accel". */
GtkWidget *tf_shortcuts_dialog_new (GMenuModel *shortcuts);

/* It has the properties "extra-child", "default-response" and "close-response", and the signal
 * "response". @body is plain text, and may be NULL. */
GtkWidget *tf_alert_new (const char *heading, const char *body);
void tf_alert_add_response (GtkWidget *alert, const char *id, const char *label, bool is_suggested);
void tf_alert_set_response_enabled (GtkWidget *alert, const char *id, bool is_enabled);

/* Shows any of the above, which goes away when it is closed. @focus may be NULL. */
void tf_dialog_present (GtkWidget *dialog, GtkWindow *parent, GtkWidget *focus);

/* Closes the dialog that holds @content. */
void tf_dialog_close (GtkWidget *content);

/* Closes whatever dialogs are open over @window. */
void tf_dialog_close_all (GtkWindow *window);

/* Choosing files */

typedef enum {
  TF_CHOOSE_FILES,
  TF_CHOOSE_FOLDER,
  TF_CHOOSE_FILE_TO_SAVE,
} TfChooserKind;

typedef struct {
  TfChooserKind kind;
  const char *title;
  const char *accept_label;
  const char *suggested_name;   /* for saving */
  const char *suggested_folder; /* or NULL */
} TfChooserSettings;

/* @parent is the source object of @callback. Cancelling closes the chooser. */
void tf_choose_files (GtkWindow *parent, TfChooserSettings settings, GCancellable *cancellable,
                      GAsyncReadyCallback callback, void *data);

/* Returns a list of GFile for the caller to unref, or NULL if nothing was chosen. */
GListModel *tf_choose_files_finish (GAsyncResult *result);
