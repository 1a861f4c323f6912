/* Drives the window's objects from a main loop, as the widgets do. */

#pragma once

#include "../unit/helpers.h"
#include "gui/model/scene-facts.h"
#include "gui/model/view-state.h"

/* Runs the main loop until @condition holds. Meson's timeout ends a test in which it never does. */
#define run_until(condition)                 \
  G_STMT_START                               \
  {                                          \
    while (!(condition))                     \
      g_main_context_iteration (NULL, TRUE); \
  }                                          \
  G_STMT_END

/* A view state that is closed when it goes out of scope, as that of a tab is. */
typedef TfViewState *Tab;

/* These return when the first scene, or the failure, is there. */
Tab open_loader (TfLoader *loader, const char *arguments);
Tab open_text (const char *text, const char *arguments);

void close_tab (Tab tab);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Tab, close_tab, NULL)

/* Waits until nothing is being loaded or built. */
void settle (TfViewState *state);

/* The folded stacks of the current scene, once that has settled. */
char *fold_state (TfViewState *state);

/* The node at a path such as "main;parse" in the navigator's scene. */
uint32_t find_frame (TfNavigator *navigator, const char *path);

/* Adds one to @count whenever @object notifies @property. */
void count_notifications (void *object, const char *property, unsigned *count);

void append_to_file (const char *path, const char *text);
