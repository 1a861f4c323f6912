#include "gui/panes/details/details-pane.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/details/causes-list.h"
#include "gui/panes/details/findings-list.h"
#include "gui/panes/details/span-pane.h"
#include "gui/widgets/helpers.h"

struct _TfDetailsPane {
  AdwBin parent_instance;

  GtkStack *stack;
  TfFindingsList *findings;
  TfCausesList *causes;
  TfSpanPane *span;

  TfViewState *state;
};

G_DEFINE_FINAL_TYPE (TfDetailsPane, tf_details_pane, ADW_TYPE_BIN)

bool
tf_details_pane_suits (const TfScene *scene)
{
  if (scene->timeline != NULL)
    return scene->timeline->is_waterfall;
  return tf_scene_is_comparison (scene) || tf_view_can_be_diagnosed (scene->view);
}

static void
on_scene_changed (TfDetailsPane *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);

  if (scene == NULL)
    return;
  tf_stack_show (self->stack, scene->timeline != NULL ? "span" : "summary");
}

void
tf_details_pane_set_investigation (TfDetailsPane *self, TfInvestigation *investigation)
{
  self->state = g_object_ref (tf_investigation_get_state (investigation));
  tf_findings_list_set_investigation (self->findings, investigation);
  tf_causes_list_set_investigation (self->causes, investigation);
  tf_span_pane_set_navigator (self->span, tf_view_state_get_navigator (self->state));
  tf_object_watch (self->state, G_CALLBACK (on_scene_changed), self, "scene", NULL);
}

static void
finalize (GObject *object)
{
  TfDetailsPane *self = TF_DETAILS_PANE (object);

  g_clear_object (&self->state);

  G_OBJECT_CLASS (tf_details_pane_parent_class)->finalize (object);
}

static void
tf_details_pane_class_init (TfDetailsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_CAUSES_LIST);
  g_type_ensure (TF_TYPE_FINDINGS_LIST);
  g_type_ensure (TF_TYPE_SPAN_PANE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/details/details-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, findings);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, causes);
  gtk_widget_class_bind_template_child (widget_class, TfDetailsPane, span);
}

static void
tf_details_pane_init (TfDetailsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
