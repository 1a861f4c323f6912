#include "gui/widgets/list-table.h"

#include "base/i18n.h"
#include "export/csv.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/list-row.h"
#include "gui/widgets/rows.h"

#define MENU_OFFSET 300

/* GTK builds the widgets of 200 rows at once if a list has that many, which takes a fifth of a
 * second. So the list is offered a few at first, and twice as many whenever their end comes near.
 */
#define MIN_OFFERED_ROWS 24

/* New rows have their place only after a frame's layout. */
#define FRAMES_UNTIL_LAYOUT 2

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

  guint wanted_row;
  guint frames_to_wait; /* until it is scrolled to */
};

G_DEFINE_FINAL_TYPE (TfListTable, tf_list_table, GTK_TYPE_BOX)

static void
clear_entry (TfListEntry *entry)
{
  for (size_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    g_free (entry->texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfListEntry, clear_entry)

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

static void
on_expander_clicked (TfListTable *self, GtkWidget *button)
{
  guint position = tf_rows_get_position (gtk_widget_get_parent (gtk_widget_get_parent (button)));
  g_auto (TfListEntry) entry = { 0 };

  if (position >= self->n_rows)
    return;
  self->funcs.fill (self->funcs.owner, position, &entry);
  self->funcs.expand (self->funcs.owner, position, !entry.is_expanded);
}

static void
on_secondary_press (GtkGesture *gesture, int n_presses, double x, double y, TfListTable *self)
{
  GtkWidget *row = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));
  guint position = tf_rows_get_position (row);
  graphene_point_t point;

  if (position < self->n_rows &&
      gtk_widget_compute_point (row, GTK_WIDGET (self), &GRAPHENE_POINT_INIT ((float) x, (float) y),
                                &point))
    self->funcs.show_menu (self->funcs.owner, position,
                           &(GdkRectangle){ (int) point.x, (int) point.y, 1, 1 });
}

static GtkWidget *
create_row (void *owner)
{
  TfListTable *self = owner;
  GtkWidget *row = tf_list_row_new ();

  g_signal_connect_swapped (tf_list_row_get_copy_button (row), "clicked",
                            G_CALLBACK (on_copy_clicked), self);
  if (self->funcs.expand != NULL)
    g_signal_connect_swapped (tf_list_row_add_expander (row, self->funcs.tree_column), "clicked",
                              G_CALLBACK (on_expander_clicked), self);
  if (self->funcs.show_menu != NULL)
    {
      GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button",
                                                GDK_BUTTON_SECONDARY, NULL);

      g_signal_connect (click, "pressed", G_CALLBACK (on_secondary_press), self);
      gtk_widget_add_controller (row, click);
    }
  return row;
}

static void
fill_row (void *owner, GtkWidget *row, guint position)
{
  TfListTable *self = owner;
  g_auto (TfListEntry) entry = { 0 };

  self->funcs.fill (self->funcs.owner, position, &entry);
  entry.starts_group &= position > 0;
  tf_list_row_fill (row, self->columns, self->digit_width, &entry);
}

static gboolean
on_key_pressed (TfListTable *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *item = gtk_widget_get_focus_child (GTK_WIDGET (self->view));
  guint position = item != NULL ? tf_rows_get_position (gtk_widget_get_first_child (item))
                                : GTK_INVALID_LIST_POSITION;
  bool is_mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  GdkRectangle area = tf_list_table_locate_focus (self);

  if (position >= self->n_rows || (modifiers & GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  if (self->funcs.expand != NULL && (key == GDK_KEY_Left || key == GDK_KEY_Right))
    self->funcs.expand (self->funcs.owner, position, (key == GDK_KEY_Right) != is_mirrored);
  else if (self->funcs.show_menu != NULL &&
           (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK))))
    self->funcs.show_menu (self->funcs.owner, position, &area);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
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
      tf_list_cell_fill (cell, column, self->digit_width, title);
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
  if (self->funcs.activate != NULL)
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
  if (self->frames_to_wait > 0)
    self->frames_to_wait = FRAMES_UNTIL_LAYOUT;
}

/* All rows are equally high. */
static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  TfListTable *self = TF_LIST_TABLE (widget);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  double height = gtk_adjustment_get_upper (adjustment) /
                  MAX (MIN (self->n_rows, self->n_offered), 1);
  double page = gtk_adjustment_get_page_size (adjustment);
  double top = self->wanted_row * height - gtk_adjustment_get_value (adjustment);

  if (--self->frames_to_wait > 0)
    return G_SOURCE_CONTINUE;

  /* The row may be gone by now, and a table that is hidden has had no layout. */
  if (self->wanted_row < self->n_rows && gtk_widget_get_mapped (widget) &&
      (top < 0 || top + height > page))
    gtk_adjustment_set_value (adjustment, self->wanted_row * height + (height - page) / 2);
  return G_SOURCE_REMOVE;
}

void
tf_list_table_scroll_to (TfListTable *self, guint position)
{
  self->n_offered = MAX (self->n_offered, position + MIN_OFFERED_ROWS);
  offer_rows (self);

  if (self->frames_to_wait == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), on_frame, NULL, NULL);
  self->frames_to_wait = FRAMES_UNTIL_LAYOUT;
  self->wanted_row = position;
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
  gtk_event_controller_set_propagation_phase (tf_widget_listen (self,
                                                                gtk_event_controller_key_new (),
                                                                "key-pressed",
                                                                G_CALLBACK (on_key_pressed)),
                                              GTK_PHASE_CAPTURE);

  adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);

  for (uint32_t i = 0; i < TF_MAX_LIST_COLUMNS; i++)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", tf_list_cell_new (), "has-frame",
                                        FALSE, NULL);

      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "list-table.sort");
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", i);
      gtk_box_append (GTK_BOX (self->headings), button);
    }
}
