#include "gui/widgets/list-table.h"

#include "base/i18n.h"
#include "export/csv.h"
#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/rows.h"

#define BAR_WIDTH 64
#define MENU_OFFSET 300

/* GTK builds the widgets of 200 rows at once if a list has that many, which takes a fifth of a
 * second. So the list is offered a few at first, and twice as many whenever their end comes near.
 */
#define MIN_OFFERED_ROWS 24

struct _TfListTable {
  GtkBox parent_instance;

  GtkWidget *headings;
  GtkListView *view;
  TfRows *rows;

  TfListTableFuncs funcs;
  TfListColumn columns[TF_MAX_LIST_COLUMNS];
  TfListOrder order;
  int digit_width;

  guint n_rows;
  guint n_offered;
  guint offer_source;
};

G_DEFINE_FINAL_TYPE (TfListTable, tf_list_table, GTK_TYPE_BOX)

static void
clear_entry (TfListEntry *entry)
{
  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    g_free (entry->texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfListEntry, clear_entry)

/* A cell is a box with a bar and a label. So is the content of a heading, whose bar stays hidden.
 */
static GtkWidget *
create_cell (void)
{
  GtkWidget *cell = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  gtk_widget_add_css_class (cell, "cell");
  gtk_box_append (GTK_BOX (cell), g_object_new (TF_TYPE_BAR, "width-request", BAR_WIDTH, "valign",
                                                GTK_ALIGN_CENTER, "visible", FALSE, NULL));
  gtk_box_append (GTK_BOX (cell), g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                                "max-width-chars", 1, "hexpand", TRUE, NULL));
  return cell;
}

static void
fill_cell (TfListTable *self, GtkWidget *cell, size_t index, const char *text)
{
  const TfListColumn *column = &self->columns[index];
  GtkLabel *label = GTK_LABEL (gtk_widget_get_last_child (cell));
  int width = column->n_characters * self->digit_width +
              (column->bar_class != NULL ? BAR_WIDTH : 0);

  gtk_widget_set_visible (cell, column->title != NULL);
  gtk_widget_set_size_request (cell, width, -1);
  gtk_widget_set_hexpand (cell, column->n_characters == 0);
  gtk_label_set_xalign (label, column->is_number ? 1 : 0);
  tf_label_show_text (label, text);
}

static void
on_copy_clicked (TfListTable *self, GtkWidget *button)
{
  guint position = tf_rows_get_position (gtk_widget_get_parent (button));
  g_auto (TfListEntry) entry = { 0 };

  if (position >= self->n_rows)
    return;
  self->funcs.fill (self->funcs.owner, position, &entry);
  gtk_widget_activate_action (button, "win.copy-text", "s", entry.texts[entry.copied_column]);
}

static GtkWidget *
create_row (void *owner)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *button = gtk_button_new_from_icon_name ("edit-copy-symbolic");

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    gtk_box_append (GTK_BOX (row), create_cell ());

  gtk_widget_add_css_class (button, "flat");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_copy_clicked), owner);
  gtk_box_append (GTK_BOX (row), button);
  gtk_widget_add_css_class (row, "numeric");
  return row;
}

static void
name_row (TfListTable *self, GtkWidget *row, const TfListEntry *entry)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    if (self->columns[i].title != NULL && entry->texts[i] != NULL)
      g_string_append_printf (name, "%s%s: %s", name->len > 0 ? ", " : "", self->columns[i].title,
                              entry->texts[i]);

  /* It is the list's own row that takes the focus, and so is read out. */
  if (gtk_widget_get_parent (row) != NULL)
    tf_widget_set_accessible_name (gtk_widget_get_parent (row), name->str);
}

static void
fill_row (void *owner, GtkWidget *row, guint position)
{
  TfListTable *self = owner;
  GtkWidget *child = gtk_widget_get_first_child (row);
  g_auto (TfListEntry) entry = { 0 };

  self->funcs.fill (self->funcs.owner, position, &entry);
  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++, child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *bar = gtk_widget_get_first_child (child);

      fill_cell (self, child, i, entry.texts[i]);
      gtk_widget_set_visible (bar, self->columns[i].bar_class != NULL && entry.texts[i] != NULL);
      gtk_widget_set_css_classes (bar, (const char *[]){ self->columns[i].bar_class, NULL });
      tf_bar_set_share (TF_BAR (bar), entry.shares[i]);
    }

  gtk_widget_set_visible (child, entry.copy_label != NULL);
  gtk_widget_set_tooltip_text (child, entry.copy_label);
  if (entry.copy_label != NULL)
    tf_widget_set_accessible_name (child, entry.copy_label);

  tf_widget_set_class (row, "current", entry.is_current);
  tf_widget_set_class (row, "strong", entry.is_strong);
  tf_widget_set_class (row, "group", entry.starts_group && position > 0);
  name_row (self, row, &entry);
}

static void
fill_headings (TfListTable *self)
{
  GtkWidget *button = gtk_widget_get_first_child (self->headings);

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++, button = gtk_widget_get_next_sibling (button))
    {
      const TfListColumn *column = &self->columns[i];
      GtkWidget *cell = gtk_button_get_child (GTK_BUTTON (button));
      const char *arrow = self->order.is_descending ? " ▾" : " ▴";
      g_autofree char *title = NULL;
      g_autofree char *name = NULL;

      gtk_widget_set_visible (button, column->title != NULL);
      if (column->title == NULL)
        continue;

      /* Translators: %s is the title of a column. */
      name = column->is_sortable ? g_strdup_printf (_ ("Sort by %s"), column->title)
                                 : g_strdup (column->title);
      tf_widget_set_accessible_name (button, name);
      gtk_widget_set_can_focus (button, column->is_sortable);
      gtk_widget_set_can_target (button, column->is_sortable);

      title = g_strconcat (column->title,
                           column->is_sortable && i == self->order.column ? arrow : "", NULL);
      fill_cell (self, cell, i, title);
    }
}

/* The first click puts the largest number first, or the first name. */
static void
sort (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TfListTable *self = TF_LIST_TABLE (widget);
  size_t column = g_variant_get_uint32 (parameter);

  if (column >= TF_MAX_LIST_COLUMNS || !self->columns[column].is_sortable)
    return;
  self->order.is_descending = column == self->order.column ? !self->order.is_descending
                                                           : self->columns[column].is_number;
  self->order.column = column;
  fill_headings (self);
  self->funcs.sort (self->funcs.owner, self->order);
}

static void
on_row_activated (TfListTable *self, guint position)
{
  self->funcs.activate (self->funcs.owner, position);
}

static void
offer_rows (TfListTable *self)
{
  tf_rows_update (self->rows, MIN (self->n_rows, self->n_offered));
}

static gboolean
offer_more_rows (void *data)
{
  TfListTable *self = data;

  self->offer_source = 0;
  self->n_offered *= 2;
  offer_rows (self);
  return G_SOURCE_REMOVE;
}

/* This also comes while sizes are being allocated, when no rows may be added. */
static void
on_scrolled (TfListTable *self, GtkAdjustment *adjustment)
{
  double page = gtk_adjustment_get_page_size (adjustment);
  bool is_end_near = gtk_adjustment_get_value (adjustment) + 1.5 * page >
                     gtk_adjustment_get_upper (adjustment);

  if (page > 0 && is_end_near && self->n_offered < self->n_rows && self->offer_source == 0)
    self->offer_source = g_idle_add (offer_more_rows, self);
}

TfListTable *
tf_list_table_new (const char *name, TfListTableFuncs funcs, TfListOrder order)
{
  TfListTable *self = g_object_new (TF_TYPE_LIST_TABLE, NULL);

  self->funcs = funcs;
  self->order = order;
  tf_widget_set_accessible_name (self->view, name);
  fill_headings (self);
  return self;
}

void
tf_list_table_update (TfListTable *self, const TfListColumn *columns, guint n_rows)
{
  g_autoptr (PangoLayout) digit = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");

  pango_layout_get_pixel_size (digit, &self->digit_width, NULL);
  memcpy (self->columns, columns, sizeof self->columns);
  fill_headings (self);
  self->n_rows = n_rows;
  offer_rows (self);
}

GdkRectangle
tf_list_table_locate_focus (TfListTable *self)
{
  GtkWidget *row = gtk_widget_get_focus_child (GTK_WIDGET (self->view));
  graphene_rect_t area;

  if (row == NULL || !gtk_widget_compute_bounds (row, GTK_WIDGET (self), &area))
    area = GRAPHENE_RECT_INIT (0, 0, 1, 1);
  return (GdkRectangle){ MIN (MENU_OFFSET, gtk_widget_get_width (GTK_WIDGET (self)) / 2),
                         (int) area.origin.y, 1, (int) area.size.height };
}

static void
write_line (TfListTable *self, FILE *output, const char *const *texts)
{
  const char *separator = "";

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    if (self->columns[i].title != NULL)
      {
        fputs (separator, output);
        tf_csv_write_text (output, texts[i] != NULL ? texts[i] : "");
        separator = ",";
      }
  fputc ('\n', output);
}

void
tf_list_table_write_csv (TfListTable *self, FILE *output)
{
  const char *titles[TF_MAX_LIST_COLUMNS];

  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    titles[i] = self->columns[i].title;
  write_line (self, output, titles);

  for (guint position = 0; position < self->n_rows; position++)
    {
      g_auto (TfListEntry) entry = { 0 };

      self->funcs.fill (self->funcs.owner, position, &entry);
      write_line (self, output, (const char *const *) entry.texts);
    }
}

static void
dispose (GObject *object)
{
  TfListTable *self = TF_LIST_TABLE (object);

  self->n_rows = 0;
  g_clear_handle_id (&self->offer_source, g_source_remove);

  G_OBJECT_CLASS (tf_list_table_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfListTable *self = TF_LIST_TABLE (object);

  g_clear_object (&self->rows);

  G_OBJECT_CLASS (tf_list_table_parent_class)->finalize (object);
}

static void
tf_list_table_class_init (TfListTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/widgets/list-table.ui");
  gtk_widget_class_bind_template_child (widget_class, TfListTable, headings);
  gtk_widget_class_bind_template_child (widget_class, TfListTable, view);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);

  gtk_widget_class_install_action (widget_class, "list-table.sort", "u", sort);
}

static void
tf_list_table_init (TfListTable *self)
{
  GtkAdjustment *adjustment;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = tf_rows_new_for_list (self->view, create_row, fill_row, self);
  self->n_offered = MIN_OFFERED_ROWS;

  adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);

  for (uint32_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", create_cell (), "has-frame",
                                        FALSE, NULL);

      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "list-table.sort");
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", i);
      gtk_box_append (GTK_BOX (self->headings), button);
    }
}
