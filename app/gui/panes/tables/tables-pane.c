#include "gui/panes/tables/tables-pane.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/tables/source-pane.h"
#include "gui/widgets/helpers.h"

struct _TfTablesPane {
  GtkBox parent_instance;

  GtkToggleButton *functions_button;
  GtkToggleButton *templates_button;
  GtkToggleButton *source_button;
  GtkWidget *source_bar;
  GtkLabel *source_heading;
  GtkEditable *filter;
  GtkWidget *strip_button;
  GtkMenuButton *menu_button;
  GMenu *sort_menu;
  GtkStack *pages;
  TfTable *functions;
  TfTable *templates;
  TfTable *headers;
  TfSourcePane *source;

  TfViewState *state;
  bool has_templates;
};

G_DEFINE_FINAL_TYPE (TfTablesPane, tf_tables_pane, GTK_TYPE_BOX)

static void
show_page (TfTablesPane *self)
{
  bool shows_templates = gtk_toggle_button_get_active (self->templates_button);
  bool shows_source = gtk_toggle_button_get_active (self->source_button);
  const char *table = shows_templates ? "templates" : "functions";

  tf_stack_show (self->pages, shows_source ? "source" : table);
  gtk_widget_set_visible (self->source_bar, shows_source);
  gtk_widget_set_visible (GTK_WIDGET (self->filter), !shows_source);
  gtk_widget_set_visible (GTK_WIDGET (self->menu_button), !shows_source);
  gtk_widget_set_visible (self->strip_button, shows_templates);
}

static void
on_filter_changed (TfTablesPane *self)
{
  TfTable *const tables[] = { self->functions, self->templates, self->headers };

  for (size_t i = 0; i < G_N_ELEMENTS (tables); i++)
    tf_table_set_filter (tables[i], gtk_editable_get_text (self->filter));
}

TfTable *
tf_tables_pane_get_table (TfTablesPane *self)
{
  if (!gtk_toggle_button_get_active (self->templates_button))
    return self->functions;
  return tf_view_state_get_highlight (self->state).cost_kind == TF_COST_HEADER ? self->headers
                                                                               : self->templates;
}

/* In GTK 4.8, the headings of columns cannot be reached by keyboard. */
static void
list_columns (GtkMenuButton *button, void *data)
{
  TfTablesPane *self = data;
  const TfListing *listing = tf_table_get_listing (tf_tables_pane_get_table (self));

  g_menu_remove_all (self->sort_menu);
  for (TfColumn column = 0; column < TF_N_COLUMNS && listing != NULL; column++)
    {
      g_autofree char *action = g_strdup_printf ("table.sort(uint32 %u)", column);

      if (tf_listing_has_column (listing, column))
        g_menu_append (self->sort_menu, tf_listing_get_title (listing, column), action);
    }
}

static void
sort (GtkWidget *widget, const char *name, GVariant *column)
{
  if (g_variant_get_uint32 (column) < TF_N_COLUMNS)
    tf_table_sort_by (tf_tables_pane_get_table (TF_TABLES_PANE (widget)),
                      (TfColumn) g_variant_get_uint32 (column));
}

/* The Callers view is steered by the table of functions. */
static void
on_mode_changed (TfTablesPane *self)
{
  if (tf_view_state_get_mode (self->state) == TF_MODE_CALLERS &&
      gtk_toggle_button_get_active (self->templates_button))
    gtk_toggle_button_set_active (self->functions_button, TRUE);
}

static void
on_scene_changed (TfTablesPane *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);

  gtk_widget_set_visible (GTK_WIDGET (self->source_button),
                          scene != NULL && tf_recording_has_lines (tf_scene_get_recording (scene)));
  if (scene == NULL || scene->has_templates == self->has_templates)
    return;

  self->has_templates = scene->has_templates;
  gtk_widget_set_visible (GTK_WIDGET (self->templates_button), self->has_templates);
  gtk_toggle_button_set_active (self->has_templates ? self->templates_button
                                                    : self->functions_button,
                                TRUE);
}

void
tf_tables_pane_set_state (TfTablesPane *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_table_set_state (self->functions, state, TF_LIST_FUNCTIONS, _ ("Functions"));
  tf_table_set_state (self->templates, state, TF_LIST_TEMPLATES, _ ("Templates"));
  tf_table_set_state (self->headers, state, TF_LIST_HEADERS, _ ("Headers"));
  tf_source_pane_set_state (self->source, state, self->source_heading);
  tf_object_watch (state, G_CALLBACK (on_mode_changed), self, "mode", NULL);
  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", NULL);
}

void
tf_tables_pane_show_source (TfTablesPane *self)
{
  gtk_toggle_button_set_active (self->source_button, TRUE);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_TABLES_PANE (object)->state);
  G_OBJECT_CLASS (tf_tables_pane_parent_class)->finalize (object);
}

static void
tf_tables_pane_class_init (TfTablesPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_SOURCE_PANE);
  g_type_ensure (TF_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/tables/tables-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, functions_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, templates_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, filter);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, strip_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, menu_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, sort_menu);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, pages);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, functions);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, templates);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, headers);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, source_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, source_bar);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, source_heading);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, source);
  gtk_widget_class_bind_template_callback (widget_class, show_page);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_install_action (widget_class, "table.sort", "u", sort);
}

static void
tf_tables_pane_init (TfTablesPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, list_columns, self, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->templates_button), FALSE);
  show_page (self);
}
