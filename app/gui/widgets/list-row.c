#include "gui/widgets/list-row.h"

#include "base/i18n.h"
#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"

#define BAR_WIDTH 64

/* Stacks are deep, so the indent starts over rather than pushing names out of sight. */
#define INDENT 12
#define MAX_INDENTS 24

GtkWidget *
tf_list_cell_new (void)
{
  GtkWidget *cell = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  gtk_widget_add_css_class (cell, "cell");
  gtk_box_append (GTK_BOX (cell), g_object_new (TF_TYPE_BAR, "width-request", BAR_WIDTH, "valign",
                                                GTK_ALIGN_CENTER, "visible", FALSE, NULL));
  gtk_box_append (GTK_BOX (cell), g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                                "max-width-chars", 1, "hexpand", TRUE, NULL));
  return cell;
}

void
tf_list_cell_fill (GtkWidget *cell, const TfListColumn *column, int digit_width, const char *text)
{
  GtkLabel *label = GTK_LABEL (gtk_widget_get_last_child (cell));
  int width = column->n_characters * digit_width + (column->bar_class != NULL ? BAR_WIDTH : 0);

  gtk_widget_set_visible (cell, column->title != NULL);
  gtk_widget_set_size_request (cell, width, -1);
  gtk_widget_set_hexpand (cell, column->n_characters == 0);
  gtk_label_set_xalign (label, column->is_number ? 1 : 0);
  tf_label_show_text (label, text);
}

GtkWidget *
tf_list_row_new (void)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *button = gtk_button_new_from_icon_name ("edit-copy-symbolic");

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    gtk_box_append (GTK_BOX (row), tf_list_cell_new ());

  gtk_widget_add_css_class (button, "flat");
  gtk_box_append (GTK_BOX (row), button);
  gtk_widget_add_css_class (row, "numeric");
  return row;
}

GtkWidget *
tf_list_row_get_copy_button (GtkWidget *row)
{
  return gtk_widget_get_last_child (row);
}

GtkWidget *
tf_list_row_add_expander (GtkWidget *row, size_t column)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focusable", FALSE, NULL);
  GtkWidget *cell = gtk_widget_get_first_child (row);

  for (size_t i = 0; i < column; i++)
    cell = gtk_widget_get_next_sibling (cell);
  gtk_widget_add_css_class (button, "expander");
  gtk_box_insert_child_after (GTK_BOX (cell), button, gtk_widget_get_first_child (cell));
  return button;
}

static void
fill_expander (GtkWidget *button, const TfListEntry *entry, const char *text)
{
  /* Translators: %s is the name of a function. */
  g_autofree char *name = g_strdup_printf (entry->is_expanded ? _ ("Collapse %s") : _ ("Expand %s"),
                                           text);

  gtk_button_set_icon_name (GTK_BUTTON (button),
                            entry->is_expanded ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_widget_set_margin_start (button, (int) (entry->depth % MAX_INDENTS) * INDENT);
  gtk_widget_set_opacity (button, entry->can_expand ? 1 : 0);
  gtk_widget_set_sensitive (button, entry->can_expand);
  tf_widget_set_accessible_name (button, name);
  gtk_accessible_update_state (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_STATE_EXPANDED,
                               entry->is_expanded, GTK_ACCESSIBLE_STATE_HIDDEN, !entry->can_expand,
                               -1);
}

static void
name_row (GtkWidget *row, const TfListColumn *columns, const TfListEntry *entry)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    if (columns[i].title != NULL && entry->texts[i] != NULL)
      g_string_append_printf (name, "%s%s: %s", name->len > 0 ? ", " : "", columns[i].title,
                              entry->texts[i]);

  /* It is the list's own row that takes the focus, and so is read out. */
  if (gtk_widget_get_parent (row) != NULL)
    tf_widget_set_accessible_name (gtk_widget_get_parent (row), name->str);
}

void
tf_list_row_fill (GtkWidget *row, const TfListColumn *columns, int digit_width,
                  const TfListEntry *entry)
{
  GtkWidget *child = gtk_widget_get_first_child (row);

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++, child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *bar = gtk_widget_get_first_child (child);
      const char *bar_class = entry->bar_class != NULL ? entry->bar_class : columns[i].bar_class;

      tf_list_cell_fill (child, &columns[i], digit_width, entry->texts[i]);
      tf_widget_set_class (gtk_widget_get_last_child (child), "monospace", columns[i].is_code);
      gtk_widget_set_visible (bar, columns[i].bar_class != NULL && entry->texts[i] != NULL);
      gtk_widget_set_css_classes (bar, (const char *[]){ bar_class, NULL });
      tf_bar_set_share (TF_BAR (bar), entry->shares[i]);
      if (GTK_IS_BUTTON (gtk_widget_get_next_sibling (bar)))
        fill_expander (gtk_widget_get_next_sibling (bar), entry, entry->texts[i]);
    }

  gtk_widget_set_visible (child, entry->copy_label != NULL);
  gtk_widget_set_tooltip_text (child, entry->copy_label);
  if (entry->copy_label != NULL)
    tf_widget_set_accessible_name (child, entry->copy_label);

  tf_widget_set_class (row, "current", entry->is_current);
  tf_widget_set_class (row, "strong", entry->is_strong);
  tf_widget_set_class (row, "group", entry->starts_group);
  name_row (row, columns, entry);
}
