#include "gui/panes/percentiles/percentile-pane.h"

#include "analysis/describe.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/percentiles/band-editor.h"
#include "gui/panes/percentiles/heat-map-view.h"
#include "gui/panes/percentiles/histogram.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

#define MAX_LISTED_CALLS 10

struct _TfPercentilePane {
  GtkBox parent_instance;

  GtkMenuButton *preset_button;
  GMenuModel *pair_menu;
  GMenuModel *single_menu;
  GtkMenuButton *unit_button;
  GMenu *unit_menu;
  TfHeatMapView *heat_map;
  TfHistogram *histogram;
  TfBandEditor *base_editor;
  TfBandEditor *other_editor;
  GtkLabel *summary;

  TfViewState *state;
  TfRecording *recording; /* the one whose units the menu lists */
};

G_DEFINE_FINAL_TYPE (TfPercentilePane, tf_percentile_pane, GTK_TYPE_BOX)

char *
tf_options_get_bands (const TfOptions *options)
{
  const char *base = tf_options_get (options, TF_OPTION_BASE);

  return g_strconcat (base != NULL ? base : "", "/", tf_options_get (options, TF_OPTION_PERCENTILE),
                      NULL);
}

/* The label of the item for @bands in the sections of @menu, or NULL. */
static char *
find_preset (GMenuModel *menu, const char *bands)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);

      for (int item = 0; item < g_menu_model_get_n_items (section); item++)
        {
          g_autofree char *target = NULL;
          char *label;

          g_menu_model_get_item_attribute (section, item, G_MENU_ATTRIBUTE_TARGET, "s", &target);
          if (g_str_equal (target, bands) &&
              g_menu_model_get_item_attribute (section, item, G_MENU_ATTRIBUTE_LABEL, "s", &label))
            return label;
        }
    }
  return NULL;
}

/* Any two sides of one input of traces are one step from P50 against P99. */
static void
show_presets (TfPercentilePane *self, const TfView *view)
{
  bool has_one_input_of_traces = view->profile->traces != NULL && view->profile->base_input == NULL;
  bool offers_pairs = view->is_comparison &&
                      (tf_view_has_one_ranking (view) || has_one_input_of_traces);
  GMenuModel *menu = offers_pairs ? self->pair_menu : self->single_menu;
  g_autofree char *bands = tf_options_get_bands (view->options);
  g_autofree char *label = offers_pairs && !tf_view_has_one_ranking (view)
                               ? NULL
                               : find_preset (menu, bands);

  if (gtk_menu_button_get_menu_model (self->preset_button) != menu)
    gtk_menu_button_set_menu_model (self->preset_button, menu);
  tf_menu_button_set_text (self->preset_button,
                           label != NULL ? label : C_ ("bands", "Custom Bands"));
}

static char *
name_unit (TfUnitRule rule)
{
  g_autofree char *length = tf_format_duration ((double) rule.slice_length);

  if (rule.kind == TF_UNIT_CALL)
    return tf_text_repair (tf_text (rule.call_name));
  if (rule.kind != TF_UNIT_SLICE)
    return g_strdup (tf_unit_kind_get_title (rule.kind));
  /* Translators: stretches of time, as in “100 ms Slices”. */
  return g_strdup_printf (_ ("%s Slices"), length);
}

static void
add_unit (TfPercentilePane *self, const char *value)
{
  g_autoptr (GMenuItem) item = NULL;
  g_autofree char *label = NULL;
  TfUnitRule rule;

  tf_unit_rule_parse (value, &rule, NULL);
  label = name_unit (rule);
  item = tf_menu_item_new (label, "win.unit", value);
  g_menu_append_item (self->unit_menu, item);
}

/* The calls of a runtime are of dozens of kinds, which --unit can still name. */
static void
add_timed_calls (TfPercentilePane *self, const TfRecording *recording)
{
  g_auto (TfKeys) listed = { 0 };

  for (size_t i = 0; i < recording->timed_calls.length && listed.keys.length < MAX_LISTED_CALLS;
       i++)
    if (!recording->timed_calls.items[i].is_of_runtime)
      tf_keys_add (&listed, recording->timed_calls.items[i].function);

  for (size_t i = 0; i < listed.keys.length; i++)
    {
      g_autofree char *value = g_strconcat (
          "span:",
          tf_functions_get (&recording->functions, (uint32_t) listed.keys.items[i])->name.data,
          NULL);

      add_unit (self, value);
    }
}

static void
add_ranking (TfPercentilePane *self)
{
  g_autoptr (GMenu) section = g_menu_new ();
  g_autoptr (GMenuItem) item = g_menu_item_new (_ ("Rank by How _Unusual"), "win.rank-unusual");

  g_menu_append_item (section, item);
  g_menu_append_section (self->unit_menu, NULL, G_MENU_MODEL (section));
}

static void
list_units (TfPercentilePane *self, const TfView *view)
{
  static const char *const slices[] = { "slice:10ms", "slice:100ms", "slice:1s", "slice:10s" };

  g_clear_pointer (&self->recording, tf_recording_unref);
  self->recording = tf_recording_ref (view->recording);

  g_menu_remove_all (self->unit_menu);
  if (view->recording->requests.length > 0)
    add_unit (self, "request");
  add_timed_calls (self, view->recording);
  if (view->recording->files.length > 1)
    add_unit (self, "file");
  for (size_t i = 0; i < G_N_ELEMENTS (slices) && view->recording->start_time != TF_NO_TIME; i++)
    add_unit (self, slices[i]);
  if (view->recording->start_time != TF_NO_TIME)
    add_ranking (self);
  gtk_widget_set_visible (GTK_WIDGET (self->heat_map), view->recording->requests.length > 1);
}

static void
on_scene_changed (TfPercentilePane *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  g_autofree char *unit = NULL;
  g_autofree char *size = NULL;

  if (scene == NULL)
    return;

  if (tf_scene_get_recording (scene) != self->recording &&
      !tf_menu_button_is_open (self->unit_button))
    list_units (self, scene->view);
  show_presets (self, scene->view);
  unit = name_unit (tf_scene_get_unit_rule (scene));
  tf_menu_button_set_text (self->unit_button, unit);

  /* In a comparison, this stands above each graph. */
  size = tf_scene_is_comparison (scene) ? NULL
                                        : tf_describe_side_size (scene->view, &scene->view->other);
  tf_label_show_text (self->summary, size);
}

void
tf_percentile_pane_set_state (TfPercentilePane *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_heat_map_view_set_state (self->heat_map, state);
  tf_histogram_set_state (self->histogram, state);
  tf_band_editor_set_state (self->base_editor, state, TF_PART_BASE);
  tf_band_editor_set_state (self->other_editor, state, TF_PART_OTHER);
  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", NULL);
}

static void
finalize (GObject *object)
{
  TfPercentilePane *self = TF_PERCENTILE_PANE (object);

  g_clear_object (&self->state);
  g_clear_pointer (&self->recording, tf_recording_unref);

  G_OBJECT_CLASS (tf_percentile_pane_parent_class)->finalize (object);
}

static void
tf_percentile_pane_class_init (TfPercentilePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_BAND_EDITOR);
  g_type_ensure (TF_TYPE_HEAT_MAP_VIEW);
  g_type_ensure (TF_TYPE_HISTOGRAM);
  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH
                                               "/panes/percentiles/percentile-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, preset_button);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, pair_menu);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, single_menu);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, unit_button);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, unit_menu);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, heat_map);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, histogram);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, base_editor);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, other_editor);
  gtk_widget_class_bind_template_child (widget_class, TfPercentilePane, summary);
}

static void
tf_percentile_pane_init (TfPercentilePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
