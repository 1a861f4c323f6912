#include "gui/panes/tables/tables-pane.h"

#include "export/csv.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/tables/attributes-page.h"
#include "gui/panes/tables/endpoints-page.h"
#include "gui/panes/tables/instructions-page.h"
#include "gui/panes/tables/source-pane.h"
#include "gui/panes/tables/table.h"
#include "gui/panes/tables/tree-page.h"
#include "gui/panes/tables/units-page.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/list-table.h"

/* In the order of their buttons. */
typedef enum {
  PAGE_ENDPOINTS,
  PAGE_ATTRIBUTES,
  PAGE_UNITS,
  PAGE_TREE,
  PAGE_FUNCTIONS,
  PAGE_TEMPLATES,
  PAGE_SOURCE,
  PAGE_INSTRUCTIONS,
  N_PAGES,
} Page;

static const char *const page_names[N_PAGES] = {
  "endpoints", "attributes", "units", "tree", "functions", "templates", "source", "instructions"
};

struct _TfTablesPane {
  GtkBox parent_instance;

  GtkWidget *switcher;
  GtkToggleButton *buttons[N_PAGES];
  GtkEditable *filter;
  GtkWidget *strip_button;
  GtkWidget *sides;
  GtkToggleButton *base_button;
  GtkLabel *attributes_summary;
  GtkLabel *units_summary;
  GtkWidget *source_bar;
  GtkWidget *tree_bar;
  GtkToggleButton *bottom_up_button;
  GtkDropDown *grouping;
  GtkLabel *instructions_summary;
  GtkLabel *source_heading;
  GtkMenuButton *menu_button;
  GMenu *sort_menu;

  GtkStack *pages;
  TfEndpointsPage *endpoints;
  TfAttributesPage *attributes;
  TfUnitsPage *units;
  TfTable *functions;
  TfTable *templates;
  TfTable *headers;
  TfSourcePane *source;
  TfTreePage *tree;
  TfInstructionsPage *instructions;

  TfViewState *state;
  Page page;
  Page usual_page; /* for the scene that is shown, or N_PAGES before the first */
};

G_DEFINE_FINAL_TYPE (TfTablesPane, tf_tables_pane, GTK_TYPE_BOX)

static bool
has_requests (const TfScene *scene)
{
  return scene != NULL && tf_scene_get_unit_rule (scene).kind == TF_UNIT_REQUEST;
}

static bool
shows_code (TfTablesPane *self)
{
  return self->page == PAGE_SOURCE || self->page == PAGE_INSTRUCTIONS;
}

static void
show_controls (TfTablesPane *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  bool is_units = self->page == PAGE_UNITS;
  bool is_searching = has_requests (scene) && gtk_editable_get_text (self->filter)[0] != '\0';
  const char *purpose = is_units ? _ ("Trace ID or attribute value") : _ ("Filter by name");

  g_object_set (self->filter, "placeholder-text", purpose, NULL);
  tf_widget_set_accessible_name (self->filter, purpose);
  gtk_widget_set_visible (GTK_WIDGET (self->filter), self->page != PAGE_TREE &&
                                                         !shows_code (self) &&
                                                         (!is_units || has_requests (scene)));
  gtk_widget_set_visible (self->tree_bar, self->page == PAGE_TREE);
  gtk_widget_set_visible (GTK_WIDGET (self->grouping), self->page == PAGE_FUNCTIONS &&
                                                           scene != NULL && !has_requests (scene) &&
                                                           !scene->has_templates);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->instructions_summary)),
                          self->page == PAGE_INSTRUCTIONS);
  gtk_widget_set_visible (self->strip_button, self->page == PAGE_TEMPLATES);
  gtk_widget_set_visible (self->sides, is_units && !is_searching && scene != NULL &&
                                           tf_units_page_can_list_base (scene));
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->attributes_summary)),
                          self->page == PAGE_ATTRIBUTES);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->units_summary)), is_units);
  gtk_widget_set_visible (self->source_bar, self->page == PAGE_SOURCE);
  gtk_widget_set_visible (GTK_WIDGET (self->menu_button), self->page != PAGE_SOURCE);
}

/* Functions and templates share a filter. For any other page, it would hide rows unasked. */
static void
on_page_toggled (TfTablesPane *self)
{
  Page old = self->page;

  for (Page page = 0; page < N_PAGES && self->state != NULL; page++)
    if (gtk_toggle_button_get_active (self->buttons[page]))
      self->page = page;
  if (self->page == old)
    return;

  if (MIN (old, self->page) < PAGE_FUNCTIONS)
    gtk_editable_set_text (self->filter, "");
  tf_stack_show (self->pages, page_names[self->page]);
  show_controls (self);
}

static void
show_page (TfTablesPane *self, Page page)
{
  gtk_toggle_button_set_active (self->buttons[page], TRUE);
}

static void
on_filter_changed (TfTablesPane *self)
{
  TfTable *const tables[] = { self->functions, self->templates, self->headers };
  const char *text = gtk_editable_get_text (self->filter);

  for (size_t i = 0; i < G_N_ELEMENTS (tables); i++)
    tf_table_set_filter (tables[i], text);
  tf_endpoints_page_set_filter (self->endpoints, text);
  tf_attributes_page_set_filter (self->attributes, text);
  tf_units_page_set_search (self->units, (TfSearchTerm){ .text = text });
  show_controls (self);
}

static void
on_side_toggled (TfTablesPane *self)
{
  tf_units_page_set_lists_base (self->units, gtk_toggle_button_get_active (self->base_button));
}

static void
on_direction_toggled (TfTablesPane *self)
{
  tf_tree_page_set_direction (self->tree, gtk_toggle_button_get_active (self->bottom_up_button)
                                              ? TF_TREE_BOTTOM_UP
                                              : TF_TREE_TOP_DOWN);
}

static void
expand_heaviest (TfTablesPane *self)
{
  tf_tree_page_expand_heaviest (self->tree);
}

static void
on_grouping_chosen (TfTablesPane *self)
{
  if (self->state != NULL)
    tf_table_set_grouping (self->functions,
                           (TfGrouping) gtk_drop_down_get_selected (self->grouping));
}

/* NULL on the pages that have another kind of table. */
static TfTable *
get_table (TfTablesPane *self)
{
  if (self->page < PAGE_FUNCTIONS || self->page == PAGE_INSTRUCTIONS)
    return NULL;
  if (self->page != PAGE_TEMPLATES)
    return self->functions;
  return tf_view_state_get_highlight (self->state).cost_kind == TF_COST_HEADER ? self->headers
                                                                               : self->templates;
}

static const TfListing *
get_listing (TfTablesPane *self)
{
  return get_table (self) != NULL ? tf_table_get_listing (get_table (self)) : NULL;
}

bool
tf_tables_pane_write_csv (TfTablesPane *self, FILE *output)
{
  if (get_table (self) == NULL)
    tf_list_table_write_csv (TF_LIST_TABLE (adw_bin_get_child (
                                 ADW_BIN (gtk_stack_get_visible_child (self->pages)))),
                             output);
  else if (get_listing (self) != NULL)
    tf_csv_write_listing (output, get_listing (self));
  else
    return false;
  return true;
}

/* In GTK 4.8, the headings of columns cannot be reached by keyboard. */
static void
list_columns (GtkMenuButton *button, void *data)
{
  TfTablesPane *self = data;
  const TfListing *listing = get_listing (self);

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
  TfTable *table = get_table (TF_TABLES_PANE (widget));

  if (table != NULL && g_variant_get_uint32 (column) < TF_N_COLUMNS)
    tf_table_sort_by (table, (TfColumn) g_variant_get_uint32 (column));
}

/* The Callers view is steered by the table of functions, and a waterfall by that of requests. */
static Page
choose_usual_page (TfTablesPane *self, const TfScene *scene)
{
  if (tf_view_state_get_mode (self->state) == TF_MODE_CALLERS)
    return PAGE_FUNCTIONS;
  if (scene->has_templates)
    return PAGE_TEMPLATES;
  if (!has_requests (scene))
    return PAGE_FUNCTIONS;
  if (tf_view_state_get_mode (self->state) == TF_MODE_TIMELINE)
    return PAGE_UNITS;
  return tf_functions_get_count (&scene->view->profile->endpoints.names) > 1 ? PAGE_ENDPOINTS
                                                                             : PAGE_UNITS;
}

static void
offer_pages (TfTablesPane *self, const TfScene *scene)
{
  const bool is_offered[N_PAGES] = {
    [PAGE_ENDPOINTS] = has_requests (scene),
    [PAGE_ATTRIBUTES] = has_requests (scene),
    [PAGE_UNITS] = has_requests (scene) || tf_scene_has_several_units (scene),
    [PAGE_TREE] = true,
    [PAGE_FUNCTIONS] = true,
    [PAGE_TEMPLATES] = scene->has_templates,
    [PAGE_SOURCE] = tf_scene_has_source_lines (scene),
    [PAGE_INSTRUCTIONS] = tf_scene_has_instructions (scene),
  };

  for (Page page = 0; page < N_PAGES; page++)
    gtk_widget_set_visible (GTK_WIDGET (self->buttons[page]), is_offered[page]);
  gtk_button_set_label (GTK_BUTTON (self->buttons[PAGE_UNITS]),
                        tf_unit_kind_get_title (tf_scene_get_unit_rule (scene).kind));
  gtk_button_set_label (GTK_BUTTON (self->buttons[PAGE_FUNCTIONS]),
                        tf_view_shows_spans (scene->view) ? _ ("Spans") : _ ("Functions"));
  if (!is_offered[self->page])
    show_page (self, self->usual_page);
}

/* Coming back from Callers or a waterfall leaves the page as it is. */
static void
on_scene_changed (TfTablesPane *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  TfMode mode = tf_view_state_get_mode (self->state);
  Page old = self->usual_page;

  if (scene == NULL)
    return;
  self->usual_page = choose_usual_page (self, scene);
  if (self->usual_page != old && !shows_code (self) && (old == N_PAGES || mode != TF_MODE_GRAPH))
    show_page (self, self->usual_page);
  offer_pages (self, scene);
  show_controls (self);
}

void
tf_tables_pane_set_investigation (TfTablesPane *self, TfInvestigation *investigation)
{
  TfViewState *state = tf_investigation_get_state (investigation);

  self->state = g_object_ref (state);
  tf_endpoints_page_set_investigation (self->endpoints, investigation);
  tf_attributes_page_set_state (self->attributes, state, self->attributes_summary);
  tf_units_page_set_state (self->units, state, self->units_summary);
  tf_table_set_state (self->functions, state, TF_LIST_FUNCTIONS, _ ("Functions"));
  tf_table_set_state (self->templates, state, TF_LIST_TEMPLATES, _ ("Templates"));
  tf_table_set_state (self->headers, state, TF_LIST_HEADERS, _ ("Headers"));
  tf_source_pane_set_state (self->source, state, self->source_heading);
  tf_tree_page_set_state (self->tree, state);
  tf_instructions_page_set_state (self->instructions, state, self->instructions_summary);
  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", "mode", NULL);
}

void
tf_tables_pane_show_source (TfTablesPane *self)
{
  show_page (self, PAGE_SOURCE);
}

void
tf_tables_pane_show_instructions (TfTablesPane *self)
{
  show_page (self, PAGE_INSTRUCTIONS);
}

bool
tf_tables_pane_shows_code (TfTablesPane *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self)) && shows_code (self);
}

void
tf_tables_pane_show_requests (TfTablesPane *self, TfSearchTerm term)
{
  show_page (self, PAGE_UNITS);
  gtk_editable_set_text (self->filter, term.text);
  tf_units_page_set_search (self->units, term);
}

static void
finalize (GObject *object)
{
  TfTablesPane *self = TF_TABLES_PANE (object);

  g_clear_object (&self->state);

  G_OBJECT_CLASS (tf_tables_pane_parent_class)->finalize (object);
}

static void
tf_tables_pane_class_init (TfTablesPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_ATTRIBUTES_PAGE);
  g_type_ensure (TF_TYPE_ENDPOINTS_PAGE);
  g_type_ensure (TF_TYPE_INSTRUCTIONS_PAGE);
  g_type_ensure (TF_TYPE_SOURCE_PANE);
  g_type_ensure (TF_TYPE_TABLE);
  g_type_ensure (TF_TYPE_TREE_PAGE);
  g_type_ensure (TF_TYPE_UNITS_PAGE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/tables/tables-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, switcher);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, filter);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, strip_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, sides);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, base_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, attributes_summary);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, units_summary);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, source_bar);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, source_heading);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, menu_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, sort_menu);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, pages);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, endpoints);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, attributes);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, units);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, functions);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, templates);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, headers);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, source);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, tree);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, tree_bar);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, bottom_up_button);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, grouping);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, instructions);
  gtk_widget_class_bind_template_child (widget_class, TfTablesPane, instructions_summary);
  gtk_widget_class_bind_template_callback (widget_class, on_page_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_side_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_direction_toggled);
  gtk_widget_class_bind_template_callback (widget_class, expand_heaviest);
  gtk_widget_class_bind_template_callback (widget_class, on_grouping_chosen);

  gtk_widget_class_install_action (widget_class, "table.sort", "u", sort);
}

static void
tf_tables_pane_init (TfTablesPane *self)
{
  GtkWidget *button;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, list_columns, self, NULL);

  button = gtk_widget_get_first_child (self->switcher);
  for (Page page = 0; page < N_PAGES; page++, button = gtk_widget_get_next_sibling (button))
    self->buttons[page] = GTK_TOGGLE_BUTTON (button);

  self->page = PAGE_FUNCTIONS;
  self->usual_page = N_PAGES;
  tf_stack_show (self->pages, page_names[self->page]);
}
