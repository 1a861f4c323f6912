#include "gui/panes/tables/cell.h"

#include "analysis/describe.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

#include <math.h>

#define INSTANTIATION_INDENT 38
#define MIN_COUNT_CHARACTERS 5
#define MIN_AMOUNT_CHARACTERS 9
#define PERCENT_CHARACTERS 7

struct _TfCell {
  GtkBox parent_instance;

  TfColumn column;
  GtkButton *arrow;        /* or NULL */
  GtkInscription *text;    /* unlike a label, it changes without a new layout of the table */
  GtkInscription *percent; /* or NULL */
  double share;
  TfColor color;
  char *hint;
};

G_DEFINE_FINAL_TYPE (TfCell, tf_cell, GTK_TYPE_BOX)

static guint toggled_signal;

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfCell *self = TF_CELL (widget);
  float width = (float) gtk_widget_get_width (widget);
  float filled = (float) MIN (self->share, 1) * width;
  GdkRGBA color = tf_color_to_rgba (self->color, 0.24F);

  if (filled > 0)
    gtk_snapshot_append_color (snapshot, &color,
                               &GRAPHENE_RECT_INIT (gtk_widget_get_direction (widget) ==
                                                            GTK_TEXT_DIR_RTL
                                                        ? 0
                                                        : width - filled,
                                                    1, filled,
                                                    (float) gtk_widget_get_height (widget) - 2));
  GTK_WIDGET_CLASS (tf_cell_parent_class)->snapshot (widget, snapshot);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  TfCell *self = TF_CELL (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, self->hint);
  int width;

  /* A name is repeated only if it is cut short. */
  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_tooltip_set_text (tooltip, self->hint);
  return width >
         (self->column > TF_COLUMN_MODULE ? 0 : gtk_widget_get_width (GTK_WIDGET (self->text)));
}

static void
finalize (GObject *object)
{
  g_free (TF_CELL (object)->hint);
  G_OBJECT_CLASS (tf_cell_parent_class)->finalize (object);
}

static void
tf_cell_class_init (TfCellClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = draw;
  GTK_WIDGET_CLASS (klass)->query_tooltip = query_tooltip;
  toggled_signal = g_signal_new ("toggled", TF_TYPE_CELL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
tf_cell_init (TfCell *self)
{
  /* Filling the height, it would lift a text that it has shortened to the top. */
  self->text = g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER,
                             "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->text));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

static void
on_arrow_clicked (TfCell *self)
{
  g_signal_emit (self, toggled_signal, 0);
}

GtkWidget *
tf_cell_new (TfListKind kind, TfColumn column)
{
  TfCell *self = g_object_new (TF_TYPE_CELL, NULL);

  self->column = column;
  if (column > TF_COLUMN_MODULE)
    {
      gtk_inscription_set_xalign (self->text, 1);
      gtk_widget_add_css_class (GTK_WIDGET (self->text), "numeric");
    }
  else if (kind == TF_LIST_HEADERS)
    gtk_inscription_set_text_overflow (self->text, GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_START);

  if (kind == TF_LIST_FUNCTIONS &&
      (column == TF_COLUMN_SELF || column == TF_COLUMN_TOTAL || column == TF_COLUMN_CHANGE))
    {
      self->percent = g_object_new (GTK_TYPE_INSCRIPTION, "xalign", 1.0F, "valign",
                                    GTK_ALIGN_CENTER, "min-chars", PERCENT_CHARACTERS, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (self->percent), "numeric");
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->percent));
    }

  if (column == TF_COLUMN_NAME && kind == TF_LIST_TEMPLATES)
    {
      self->arrow = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focusable", FALSE, NULL);
      g_signal_connect_swapped (self->arrow, "clicked", G_CALLBACK (on_arrow_clicked), self);
      gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (self->arrow));
    }
  return GTK_WIDGET (self);
}

static void
fill_arrow (TfCell *self, TfListRow row, const char *name)
{
  /* Translators: %s is the name of a C++ template. */
  g_autofree char *label = g_strdup_printf (_ ("Instantiations of %s"), name);

  gtk_widget_set_visible (GTK_WIDGET (self->arrow), !row.is_instantiation);
  gtk_widget_set_margin_start (GTK_WIDGET (self->text),
                               row.is_instantiation ? INSTANTIATION_INDENT : 0);
  gtk_button_set_icon_name (self->arrow,
                            row.is_expanded ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->arrow), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->arrow), GTK_ACCESSIBLE_STATE_EXPANDED,
                               row.is_expanded, -1);
}

static char *
fill_amount (TfCell *self, const TfListing *listing, TfListRow row)
{
  double amount = tf_listing_get_amount (listing, row, self->column);
  bool is_change = self->column == TF_COLUMN_CHANGE;
  bool is_of_other = listing->view->is_comparison &&
                     (self->column == TF_COLUMN_SELF || self->column == TF_COLUMN_TOTAL);
  g_autofree char *percent = NULL;

  if (self->column == TF_COLUMN_COUNT)
    return tf_format_number (amount);

  self->share = fabs (tf_listing_get_share (listing, row, self->column));
  self->color = (is_change ? amount > 0 : is_of_other) ? TF_COLOR_OTHER_SIDE : TF_COLOR_BASE_SIDE;
  percent = tf_format_percent (self->share);
  if (self->percent != NULL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->percent),
                              is_change || !listing->view->is_comparison);
      gtk_inscription_set_text (self->percent, percent);
      tf_widget_set_accessible_name (self->percent, percent);
    }
  /* Translators: %s is a percentage. */
  self->hint = is_change ? NULL : g_strdup_printf (_ ("%s of all"), percent);
  return is_change && amount != 0 ? tf_describe_change (listing->view, amount)
                                  : tf_format_amount (amount, tf_view_get_metric (listing->view));
}

/* A number is never cut short. There is room for the largest, so the column holds still. */
static void
make_room (TfCell *self, const TfListing *listing, const char *text)
{
  g_autofree char *whole = tf_format_amount (tf_listing_get_whole (listing, self->column),
                                             tf_view_get_metric (listing->view));
  size_t room = self->column == TF_COLUMN_COUNT
                    ? MIN_COUNT_CHARACTERS
                    : MAX (strlen (whole) + (self->column == TF_COLUMN_CHANGE),
                           MIN_AMOUNT_CHARACTERS);

  gtk_inscription_set_min_chars (self->text, (guint) MAX (room, (size_t) g_utf8_strlen (text, -1)));
}

void
tf_cell_fill (TfCell *self, const TfListing *listing, TfListRow row)
{
  g_autofree char *text = NULL;

  g_clear_pointer (&self->hint, g_free);
  if (self->column > TF_COLUMN_MODULE)
    {
      text = fill_amount (self, listing, row);
      make_room (self, listing, text);
    }
  else
    {
      text = tf_text_abridge (tf_listing_get_text (listing, row, self->column));
      self->hint = g_strdup (text);
    }

  gtk_inscription_set_text (self->text, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->text), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                  -1);
  if (self->arrow != NULL)
    fill_arrow (self, row, text);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

TfColumn
tf_cell_get_column (TfCell *self)
{
  return self->column;
}
