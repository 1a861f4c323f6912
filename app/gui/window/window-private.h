#pragma once

#include "gui/page/page.h"
#include "gui/window/window.h"

typedef void (*TfInputsFunc) (TfWindow *self, GPtrArray *inputs);

/* A file to write. The name that is suggested is the profile's, with @suffix and @ending. */
typedef struct {
  const char *suffix;
  const char *ending;
  void (*use) (TfWindow *self, const char *path, void *data);
  void *data;
  GDestroyNotify free_data; /* or NULL */
} TfTarget;

struct _TfWindow {
  AdwApplicationWindow parent_instance;

  AdwToastOverlay *toasts;
  AdwSplitButton *open_button;
  GtkWidget *start_controls; /* these three are shown only with a document */
  GtkWidget *view_switcher;
  GtkWidget *end_controls;
  GtkWidget *timeline_button;
  GtkMenuButton *compare_button;
  GtkStack *stack;
  AdwTabView *tabs;
  GMenu *recent_menu;
  GMenu *tabs_menu;
  GMenu *pictures_menu;
  GMenu *profiles_menu;
  guint warm_up_source;

  GtkNativeDialog *chooser;
  TfInputsFunc on_chosen;
  TfTarget target;

  GCancellable *exporting; /* set while an export runs */
  guint export_source;
  AdwToast *export_toast; /* weak */
};

/* Of the tab in front; NULL if there is none. */
TfPage *tf_window_get_page (TfWindow *self);
TfDocument *tf_window_get_document (TfWindow *self);

/* The same, or the half of it that keys act on. */
TfDocument *tf_window_get_active (TfWindow *self);

/* Its scene, unless that has nothing to draw. */
const TfScene *tf_window_get_content (TfWindow *self);

/* @text is plain. */
void tf_window_show_toast (TfWindow *self, const char *text);

/* Shows @error in a dialog. */
void tf_window_show_failure (TfWindow *self, const char *heading, const GError *error);

void tf_window_enable_action (TfWindow *self, const char *name, bool is_enabled);
void tf_window_set_action_state (TfWindow *self, const char *name, GVariant *state);

/* window-choosers.c */
void tf_window_close_chooser (TfWindow *self);
void tf_window_choose (TfWindow *self, const char *title, GtkFileChooserAction kind,
                       TfInputsFunc on_chosen);
void tf_window_choose_target (TfWindow *self, const char *title, const char *accept_label,
                              TfTarget target);

/* Calls @use if all @files are local. */
void tf_window_use_files (TfWindow *self, const GSList *files, TfInputsFunc use);

/* Each of these files adds its actions, and brings them into line with the tab in front. */

/* window-open.c */
void tf_window_init_opening (TfWindow *self);

/* Takes @input. */
void tf_window_open_one (TfWindow *self, TfInput *input, TfStart start);

/* window-compare.c */
void tf_window_init_comparing (TfWindow *self);
void tf_window_sync_comparing (TfWindow *self);

/* window-panes.c */
void tf_window_init_panes (TfWindow *self);
void tf_window_sync_panes (TfWindow *self);

/* window-navigation.c */
void tf_window_class_init_navigation (GtkWidgetClass *widget_class);
void tf_window_init_navigation (TfWindow *self);
void tf_window_sync_navigation (TfWindow *self);

/* window-options.c */
void tf_window_init_options (TfWindow *self);
void tf_window_sync_options (TfWindow *self);

/* window-frame.c */
void tf_window_init_frame_actions (TfWindow *self);
void tf_window_sync_frame_actions (TfWindow *self);

/* window-recording.c */
void tf_window_init_recording (TfWindow *self);
void tf_window_sync_recording (TfWindow *self);

/* window-export.c */
void tf_window_init_exporting (TfWindow *self);
void tf_window_sync_exporting (TfWindow *self);

/* window-copy.c */
void tf_window_init_copying (TfWindow *self);
void tf_window_sync_copying (TfWindow *self);
void tf_window_copy (TfWindow *self, const char *text, const char *toast);

/* window-save.c */
void tf_window_init_saving (TfWindow *self);
void tf_window_sync_saving (TfWindow *self);

/* window-live.c */
void tf_window_init_live (TfWindow *self);
void tf_window_sync_live (TfWindow *self);
