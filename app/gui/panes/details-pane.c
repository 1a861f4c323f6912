#include "gui/panes/details-pane.h"

#include "analysis/describe-gap.h"
#include "analysis/describe.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/rows.h"
#include "gui/widgets/text-item.h"
#include "model/quantity.h"
#include "query/strip-names.h"

#define MAX_CALLERS 2

struct _TfDetailsPane {
  GtkBox parent_instance;

  GtkToggleButton *causes_button;
  GtkToggleButton *units_button;
  GtkStack *stack;
  GtkLabel *gap;
  GtkLabel *scaling;
  GtkListView *causes_view;
  GtkWidget *sides;
  GtkToggleButton *base_button;
  GtkLabel *band;
  GtkListView *units_view;

  TfViewState *state;
  TfNavigator *navigator; /* the state's */
  TfScene *scene;         /* the one that the rows show */
  TfRows *causes;
  TfRows *units;
};

G_DEFINE_FINAL_TYPE (TfDetailsPane, tf_details_pane, GTK_TYPE_BOX)

static void
fill_cause (void *owner, GtkWidget *item, guint position)
{
  TfDetailsPane *self = owner;
  const TfView *view = self->scene->view;
  const TfCause *cause = &self->scene->explanation->causes.items[position];
  g_autofree char *description = tf_describe_cause (view, self->scene->explanation, cause);
  g_autofree char *callers = tf_describe_callers (view, cause, MAX_CALLERS);
  g_autoptr (GString) name = g_string_new (NULL);

  tf_strip_templates (name, tf_text (tf_describe_cause_name (view, cause)), "<…>");
  tf_text_item_fill (TF_TEXT_ITEM (item),
                     (TfItemTexts){ name->str, description, callers, .share = &cause->share,
                                    .has_shrunk = cause->other < cause->base,
                                    .is_current = cause->node ==
                                                      tf_navigator_get_selected (self->navigator) &&
                                                  !cause->is_remainder });
}

static void
on_cause_activated (TfDetailsPane *self, guint position)
{
  tf_navigator_zoom_to (self->navigator, self->scene->explanation->causes.items[position].node);
}

/* Choosing a unit replaces B, so those of A are offered only if B could be one of them. */
static const TfSide *
get_side (TfDetailsPane *self)
{
  const TfView *view = self->scene->view;

  if (tf_scene_compares_bands (self->scene) && gtk_toggle_button_get_active (self->base_button))
    return &view->base;
  return &view->other;
}

/* The largest comes first. */
static size_t
get_rank (TfDetailsPane *self, guint position)
{
  return get_side (self)->band_range.end - 1 - position;
}

static bool
is_chosen (TfDetailsPane *self, size_t rank)
{
  const TfView *view = self->scene->view;

  return view->query->other.only != NULL && view->other.range.first == rank;
}

static void
fill_unit (void *owner, GtkWidget *item, guint position)
{
  TfDetailsPane *self = owner;
  const TfView *view = self->scene->view;
  const TfRanking *ranking = get_side (self)->ranking;
  size_t rank = get_rank (self, position);
  g_autofree char *name = tf_describe_unit (view, ranking, rank);
  g_autofree char *size = tf_metric_format (tf_view_get_metric (view), ranking->units[rank].size);

  const char *const copy_labels[] = { [TF_UNIT_REQUEST] = _ ("Copy the Trace ID"),
                                      [TF_UNIT_FILE] = _ ("Copy the Path"),
                                      [TF_UNIT_SLICE] = NULL,
                                      [TF_UNIT_CALL] = NULL };

  tf_text_item_fill (TF_TEXT_ITEM (item),
                     (TfItemTexts){ name, .value = size,
                                    .copy_label = copy_labels[ranking->rule.kind],
                                    .is_path = ranking->rule.kind == TF_UNIT_FILE,
                                    .is_current = is_chosen (self, rank) });
}

static void
on_unit_activated (TfDetailsPane *self, guint position)
{
  size_t rank = get_rank (self, position);
  g_autofree char *number = g_strdup_printf ("#%u", get_side (self)->ranking->units[rank].id + 1);

  if (is_chosen (self, rank))
    tf_view_state_remove_option (self->state, TF_OPTION_ONLY, NULL);
  else
    tf_view_state_add_option (self->state, TF_OPTION_ONLY, number, NULL);
}

static void
refresh (TfDetailsPane *self)
{
  const TfView *view = self->scene != NULL ? self->scene->view : NULL;
  g_autofree char *gap = NULL;
  g_autofree char *scaling = NULL;
  g_autofree char *count = NULL;
  bool has_units;
  bool compares;
  bool shows_causes;

  if (view == NULL)
    return;

  has_units = tf_scene_has_several_units (self->scene);
  compares = view->is_comparison && self->scene->timeline == NULL;
  shows_causes = compares && (!has_units || gtk_toggle_button_get_active (self->causes_button));
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->units_button)),
                          compares && has_units);
  gtk_widget_set_visible (self->sides, tf_scene_compares_bands (self->scene));
  gtk_button_set_label (GTK_BUTTON (self->units_button),
                        tf_unit_kind_get_title (tf_scene_get_unit_rule (self->scene).kind));
  tf_stack_show (self->stack, shows_causes ? "causes" : "units");

  gap = shows_causes ? tf_describe_gap (view, self->scene->explanation) : NULL;
  scaling = shows_causes ? tf_describe_scaling (view) : NULL;
  count = tf_describe_units (get_side (self)->ranking->rule,
                             tf_range_count (get_side (self)->band_range));
  tf_label_show_text (self->gap, gap);
  tf_label_show_text (self->scaling, scaling);
  tf_label_show_text (self->band, count);

  /* Only the list in view has rows, which keeps a drag light. */
  tf_rows_update (self->causes, shows_causes ? (guint) self->scene->explanation->causes.length : 0);
  tf_rows_update (self->units, shows_causes || !has_units
                                   ? 0
                                   : (guint) tf_range_count (get_side (self)->band_range));
}

static void
on_scene_changed (TfDetailsPane *self)
{
  TfScene *scene = tf_view_state_get_scene (self->state);

  if (scene == NULL)
    return;
  tf_scene_ref (scene);
  g_clear_pointer (&self->scene, tf_scene_unref);
  self->scene = scene;
  refresh (self);
}

void
tf_details_pane_set_state (TfDetailsPane *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  self->navigator = tf_view_state_get_navigator (state);
  tf_object_watch (self->navigator, G_CALLBACK (on_scene_changed), self, "scene", NULL);
  tf_object_watch (self->navigator, G_CALLBACK (refresh), self, "selected", NULL);
}

static void
finalize (GObject *object)
{
  TfDetailsPane *self = TF_DETAILS_PANE (object);

  g_clear_object (&self->state);
  g_clear_object (&self->causes);
  g_clear_object (&self->units);
  g_clear_pointer (&self->scene, tf_scene_unref);

  G_OBJECT_CLASS (tf_details_pane_parent_class)->finalize (object);
}

static void
tf_details_pane_class_init (TfDetailsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/details-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, causes_button);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, units_button);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, gap);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, scaling);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, causes_view);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, sides);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, base_button);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, band);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, units_view);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_cause_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_unit_activated);
}

static void
tf_details_pane_init (TfDetailsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->causes = tf_rows_new_for_list (self->causes_view, tf_text_item_create, fill_cause, self);
  self->units = tf_rows_new_for_list (self->units_view, tf_text_item_create, fill_unit, self);
}
