#include "gui/widgets/helpers.h"

#define MAX_CHARACTERS 600

char *
tf_text_abridge (const char *text)
{
  glong length = g_utf8_strlen (text, -1);
  g_autofree char *start = NULL;

  if (length <= MAX_CHARACTERS)
    return g_strdup (text);
  start = g_utf8_substring (text, 0, MAX_CHARACTERS / 2);
  return g_strconcat (start, "…", g_utf8_offset_to_pointer (text, length - MAX_CHARACTERS / 2),
                      NULL);
}

bool
tf_text_passes_filter (const char *text, const char *filter)
{
  g_autofree char *folded_text = NULL;
  g_autofree char *folded_filter = NULL;

  if (filter == NULL || filter[0] == '\0')
    return true;
  folded_text = g_utf8_casefold (text, -1);
  folded_filter = g_utf8_casefold (filter, -1);
  return strstr (folded_text, folded_filter) != NULL;
}

GMenuItem *
tf_menu_item_new (const char *label, const char *action, const char *target)
{
  g_autofree char *abridged = tf_text_abridge (label);
  g_autoptr (GString) escaped = g_string_new (abridged);
  GMenuItem *item;

  /* A menu takes a lone underscore for a mnemonic. */
  g_string_replace (escaped, "_", "__", 0);
  item = g_menu_item_new (escaped->str, NULL);
  g_menu_item_set_action_and_target (item, action, "s", target);
  return item;
}

void
tf_status_page_set_text (AdwStatusPage *page, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *abridged = tf_text_abridge (valid);
  g_autofree char *markup = g_markup_escape_text (abridged, -1);

  adw_status_page_set_description (page, markup);
}

bool
tf_stack_show (GtkStack *stack, const char *name)
{
  GtkWidget *page = gtk_stack_get_child_by_name (stack, name);
  bool is_change = page != gtk_stack_get_visible_child (stack);

  gtk_widget_set_visible (page, TRUE);
  gtk_stack_set_visible_child (stack, page);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (stack)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, child == page);
  return is_change;
}

void
tf_label_show_text (GtkLabel *label, const char *text)
{
  g_autofree char *abridged = tf_text_abridge (text != NULL ? text : "");

  if (!g_str_equal (abridged, gtk_label_get_text (label)))
    gtk_label_set_text (label, abridged);
  gtk_widget_set_visible (GTK_WIDGET (label), abridged[0] != '\0');
}

void
tf_label_take_text (GtkLabel *label, char *text)
{
  tf_label_show_text (label, text);
  g_free (text);
}

void
tf_label_make_badge (GtkLabel *label, bool is_base)
{
  tf_label_show_text (label, is_base ? "A" : "B");
  gtk_widget_add_css_class (GTK_WIDGET (label), is_base ? "base-badge" : "other-badge");
}

void
tf_menu_button_set_text (GtkMenuButton *button, const char *text)
{
  tf_label_show_text (GTK_LABEL (gtk_menu_button_get_child (button)), text);
}

bool
tf_menu_button_is_open (void *button)
{
  GtkPopover *popover = gtk_menu_button_get_popover (GTK_MENU_BUTTON (button));

  return popover != NULL && gtk_widget_get_visible (GTK_WIDGET (popover));
}

void
tf_list_box_resize (GtkListBox *list, size_t n_rows, GtkWidget *(*create) (void *data), void *data)
{
  GtkListBoxRow *row;

  while (n_rows > 0 && gtk_list_box_get_row_at_index (list, (int) n_rows - 1) == NULL)
    gtk_list_box_append (list, create (data));
  while ((row = gtk_list_box_get_row_at_index (list, (int) n_rows)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (list), n_rows > 0);
}

void
tf_widget_set_accessible_name (void *widget, const char *name)
{
  g_autofree char *abridged = tf_text_abridge (name);

  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, abridged,
                                  -1);
}

void
tf_widget_set_class (GtkWidget *widget, const char *name, bool is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

void *
tf_widget_listen (void *widget, void *controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, widget);
  gtk_widget_add_controller (widget, controller);
  return controller;
}
