#include "widgets.h"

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

  gtk_widget_show (page);
  gtk_stack_set_visible_child (stack, page);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (stack)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, child == page);
  return is_change;
}
