#include "gui/panes/details/finding-card.h"

#include "diagnosis/describe-findings.h"
#include "gui/widgets/helpers.h"

struct _TfFindingCard {
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *code;
  GtkLabel *impact;
  GtkLabel *attributes;
  GtkLabel *onset;
  GtkWidget *buttons;
  GtkButton *example_button;
  GtkWidget *source_button;
};

G_DEFINE_FINAL_TYPE (TfFindingCard, tf_finding_card, GTK_TYPE_LIST_BOX_ROW)

static void
fill_buttons (TfFindingCard *self, const TfDiagnosis *diagnosis, uint32_t index)
{
  gtk_button_set_label (self->example_button,
                        diagnosis->calls != NULL ? _ ("Example Call") : _ ("Example Request"));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->example_button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->example_button), "findings.show-example");

  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->source_button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->source_button), "findings.show-source");
  gtk_widget_set_visible (self->source_button,
                          tf_finding_get_function (&diagnosis->findings.items[index]) != NULL &&
                              tf_recording_has_lines (diagnosis->view->recording));
}

void
tf_finding_card_fill (TfFindingCard *self, const TfDiagnosis *diagnosis, uint32_t index,
                      uint32_t chosen)
{
  const TfFinding *finding = &diagnosis->findings.items[index];
  bool is_chosen = index == chosen;
  g_autofree char *title = tf_describe_finding (finding);
  g_autofree char *impact = tf_describe_impact (diagnosis, finding);
  g_autofree char *attributes = tf_describe_attributes (&finding->attributes, finding->n_slow);
  g_autofree char *onset = tf_describe_onset (diagnosis, finding);
  g_autofree char *description = g_strjoin (" ", impact, attributes != NULL ? attributes : "",
                                            onset, NULL);

  tf_label_show_text (self->title, title);
  tf_label_take_text (self->code, is_chosen ? tf_describe_code (finding) : NULL);
  tf_label_show_text (self->impact, chosen != TF_NONE ? impact : NULL);
  tf_label_show_text (self->attributes, is_chosen ? attributes : NULL);
  tf_label_show_text (self->onset, is_chosen ? onset : NULL);

  fill_buttons (self, diagnosis, index);
  gtk_widget_set_visible (self->buttons, is_chosen);

  tf_widget_set_class (GTK_WIDGET (self), "current", is_chosen);
  tf_widget_set_accessible_name (self, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED, is_chosen, -1);
}

static void
tf_finding_card_class_init (TfFindingCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/details/finding-card.ui");
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, title);
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, impact);
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, attributes);
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, onset);
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, code);
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, buttons);
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, example_button);
  gtk_widget_class_bind_template_child (widget_class, TfFindingCard, source_button);
}

static void
tf_finding_card_init (TfFindingCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
