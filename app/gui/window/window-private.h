#pragma once

#include "gui/compat.h"
#include "gui/model/properties.h"
#include "gui/model/saved-view.h"
#include "gui/page/page.h"
#include "gui/window/window.h"

typedef void (*TfInputsFunc) (TfWindow *self, GPtrArray *inputs);

/* A file to ask for and write. The suggested name is the profile's, with @suffix and @ending. */
typedef struct {
  const char *title;
  const char *accept_label;
  const char *suffix;
  const char *ending;
  const char *folder; /* to start in, or NULL */
  void (*write) (TfWindow *self, const char *path, void *data);
  void *data;
  GDestroyNotify free_data; /* or NULL */
} TfSaveRequest;

struct _TfWindow {
  AdwApplicationWindow parent_instance;

  AdwToastOverlay *toasts;
  AdwSplitButton *open_button;
  GtkWidget *start_controls; /* these three are shown only with a tab */
  GtkWidget *view_switcher;
  GtkWidget *end_controls;
  GtkWidget *timeline_button;
  GtkMenuButton *compare_button;
  GtkWidget *compare_icon;
  GtkWidget *compare_label;
  GtkWidget *title_label;
  GtkStack *stack;
  AdwTabView *tabs;
  GMenu *recent_menu;
  GMenu *tabs_menu;
  GMenu *pictures_menu;
  GMenu *profiles_menu;
  int adapted_width;
  int adapted_height;
  guint adapt_source;
  guint warm_up_source;
  TfPage *spare_page; /* for the first tab, or NULL */

  GPtrArray *closed_tabs; /* of TfSavedView, the latest last */
  bool has_restored_tabs;

  /* Their targets are those of the tab in front. The navigator is the active one. */
  GSignalGroup *page_signals;
  GSignalGroup *loader_signals;
  GSignalGroup *state_signals;
  GSignalGroup *navigator_signals;

  GCancellable *choosing; /* set while a file chooser is open */

  GCancellable *exporting; /* set while an export runs */
  guint export_source;
  AdwToast *export_toast; /* weak */
};

/* window-helpers.c */

/* These are of the tab in front, and NULL if there is none. */
TfPage *tf_window_get_page (TfWindow *self);
TfViewState *tf_window_get_state (TfWindow *self);
TfLoader *tf_window_get_loader (TfWindow *self);
TfNavigator *tf_window_get_navigator (TfWindow *self);
TfRecording *tf_window_get_recording (TfWindow *self);
TfScene *tf_window_get_scene (TfWindow *self);

/* Whether there is a scene with something to draw. */
bool tf_window_has_content (TfWindow *self);

/* Puts @text on the clipboard, and shows @toast. */
void tf_window_copy (TfWindow *self, const char *text, const char *toast);

/* @text is plain. */
void tf_window_show_toast (TfWindow *self, const char *text);

/* Shows @error in a dialog. */
void tf_window_show_failure (TfWindow *self, const char *heading, const GError *error);

void tf_window_enable_action (TfWindow *self, const char *name, bool is_enabled);
void tf_window_set_action_state (TfWindow *self, const char *name, GVariant *state);

/* window-size.c */

void tf_window_save_size (TfWindow *self);
void tf_window_restore_size (TfWindow *self);
void tf_window_adapt_to_size (TfWindow *self, int width, int height);

/* window-tabs.c */

/* As tf_window_open(), but never for the file of a saved view. */
void tf_window_add_tab (TfWindow *self, TfLoader *loader, const TfOptions *options,
                        TfInitialView initial);

/* window-views.c */

/* These two say why if they cannot. */
void tf_window_open_view (TfWindow *self, const TfSavedView *view);
void tf_window_open_view_file (TfWindow *self, const char *path);

void tf_window_remember_closed_tab (TfWindow *self, TfPage *page);

/* window-open.c */

/* Opens @input, which it takes over, with no options. */
void tf_window_open_input (TfWindow *self, TfInput *input);

/* window-choosers.c */

void tf_window_choose_inputs (TfWindow *self, const char *title, TfChooserKind kind,
                              TfInputsFunc on_chosen);
void tf_window_choose_file_to_save (TfWindow *self, TfSaveRequest request);

/* Calls @use if all @files are local. */
void tf_window_use_files (TfWindow *self, const GSList *files, TfInputsFunc use);

/* Each of these adds one group of actions, from the file of that name. It watches the properties
 * that decide whether they are enabled, and what their state is. */

void tf_window_init_compare_actions (TfWindow *self);
void tf_window_init_copy_actions (TfWindow *self);
void tf_window_init_export_actions (TfWindow *self);
void tf_window_init_frame_actions (TfWindow *self);
void tf_window_init_help_actions (TfWindow *self);
void tf_window_init_live_actions (TfWindow *self);
void tf_window_init_navigation_actions (TfWindow *self);
void tf_window_init_open_actions (TfWindow *self);
void tf_window_init_options_actions (TfWindow *self);
void tf_window_init_panes_actions (TfWindow *self);
void tf_window_init_record_actions (TfWindow *self);
void tf_window_init_recording_actions (TfWindow *self);
void tf_window_init_save_actions (TfWindow *self);
void tf_window_init_views_actions (TfWindow *self);

void tf_window_class_add_navigation_keys (GtkWidgetClass *widget_class);
