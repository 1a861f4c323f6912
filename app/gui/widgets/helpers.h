/* Small helpers around stock widgets. Text from a profile stays text in all of them. */

#pragma once

#include "render/color.h"

#include <adwaita.h>
#include <stdbool.h>

/* Shortens a text that would make a label slow to lay out. The caller frees the result. */
char *tf_text_abridge (const char *text);

/* Whether @text contains @filter in any case. Everything passes an empty filter, or NULL. */
bool tf_text_passes_filter (const char *text, const char *filter);

/* An item whose @action takes the string @target. */
GMenuItem *tf_menu_item_new (const char *label, const char *action, const char *target);

void tf_status_page_set_text (AdwStatusPage *page, const char *text);

/* Shows one page and hides the others, which GTK 4.8 would still list to screen readers. Returns
 * whether that is a change. */
bool tf_stack_show (GtkStack *stack, const char *name);

/* Hides @label if @text is NULL or empty. */
void tf_label_show_text (GtkLabel *label, const char *text);

/* The same for a @text that it frees. */
void tf_label_take_text (GtkLabel *label, char *text);

/* Makes @label the coloured letter of one side of a comparison. */
void tf_label_make_badge (GtkLabel *label, bool is_base);

/* @button has a label as its child. */
void tf_menu_button_set_text (GtkMenuButton *button, const char *text);

bool tf_menu_button_is_open (void *button);

/* Adds rows from @create, or removes the last ones, until @list has @n_rows. The rest keep their
 * focus. The list is hidden while it is empty. */
void tf_list_box_resize (GtkListBox *list, size_t n_rows, GtkWidget *(*create) (void *data),
                         void *data);

void tf_widget_set_accessible_name (void *widget, const char *name);

void tf_widget_set_class (GtkWidget *widget, const char *name, bool is_set);

/* Gives @widget the @controller, whose @signal calls @callback with the widget first. Returns it.
 */
void *tf_widget_listen (void *widget, void *controller, const char *signal, GCallback callback);

static inline GdkRGBA
tf_color_to_rgba (TfColor color, float alpha)
{
  return (GdkRGBA){ (float) tf_color_get_channel (color, 0),
                    (float) tf_color_get_channel (color, 1),
                    (float) tf_color_get_channel (color, 2), alpha };
}
