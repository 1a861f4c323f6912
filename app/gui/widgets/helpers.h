/* Small helpers around stock widgets. Text from a profile stays text in all of them. */

#pragma once

#include "render/color.h"

#include <adwaita.h>
#include <stdbool.h>

/* Shortens a text that would make a label slow to lay out. The caller frees the result. */
char *tf_text_abridge (const char *text);

/* An item whose @action takes the string @target. */
GMenuItem *tf_menu_item_new (const char *label, const char *action, const char *target);

void tf_status_page_set_text (AdwStatusPage *page, const char *text);

/* Shows one page and hides the others, which GTK 4.8 would still list to screen readers. Returns
 * whether that is a change. */
bool tf_stack_show (GtkStack *stack, const char *name);

/* Hides @label if @text is NULL or empty. */
void tf_label_show_text (GtkLabel *label, const char *text);

/* Makes @label the coloured letter of one side of a comparison. */
void tf_label_make_badge (GtkLabel *label, bool is_base);

/* @button has a label as its child. */
void tf_menu_button_set_text (GtkMenuButton *button, const char *text);

bool tf_menu_button_is_open (void *button);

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
