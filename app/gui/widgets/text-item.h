/* A row of a list: a title, with optional lines under it and a share. */

#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* All but the title may be NULL. */
typedef struct {
  const char *title;
  const char *subtitle;
  const char *footnote;
  const char *value; /* stands at the end of the title's line */
  const double *share;
  bool has_shrunk; /* so the bar is blue, as the frame is */
  bool is_current;
} TfItemTexts;

#define TF_TYPE_TEXT_ITEM (tf_text_item_get_type ())
G_DECLARE_FINAL_TYPE (TfTextItem, tf_text_item, TF, TEXT_ITEM, GtkBox)

/* A TfRowCreateFunc. */
GtkWidget *tf_text_item_create (void *owner);

void tf_text_item_fill (TfTextItem *self, TfItemTexts texts);
