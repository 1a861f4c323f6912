#include "gui/panes/details/findings-list.h"

#include "analysis/describe.h"
#include "diagnosis/describe-findings.h"
#include "gui/model/properties.h"
#include "gui/panes/details/finding-card.h"
#include "gui/widgets/helpers.h"

struct _TfFindingsList {
  GtkBox parent_instance;

  GtkWidget *spinner;
  GtkWidget *all_clear;
  GtkLabel *verdict;
  GtkLabel *tail;
  GtkListBox *cards;
  GtkLabel *grounds;
  GtkLabel *omissions;
  GtkLabel *join;

  TfInvestigation *investigation;
};

G_DEFINE_FINAL_TYPE (TfFindingsList, tf_findings_list, GTK_TYPE_BOX)

static GtkWidget *
create_card (void *data)
{
  return g_object_new (TF_TYPE_FINDING_CARD, NULL);
}

static void
show_cards (TfFindingsList *self)
{
  const TfDiagnosis *diagnosis = tf_investigation_get_diagnosis (self->investigation);
  uint32_t chosen = tf_investigation_get_chosen (self->investigation);
  size_t count = diagnosis != NULL ? diagnosis->findings.length : 0;

  tf_list_box_resize (self->cards, count, create_card, NULL);
  for (uint32_t i = 0; i < count; i++)
    tf_finding_card_fill (TF_FINDING_CARD (gtk_list_box_get_row_at_index (self->cards, (int) i)),
                          diagnosis, i, chosen);
}

/* That of the endpoint in view, or with several, of the one that takes the most time. */
static const TfOrdinaryTail *
find_tail (const TfDiagnosis *diagnosis, const char *endpoint)
{
  for (size_t i = 0; i < diagnosis->tails.length; i++)
    if (endpoint == NULL || tf_endpoints_is_called (&diagnosis->view->profile->endpoints,
                                                    diagnosis->tails.items[i].endpoint, endpoint))
      return &diagnosis->tails.items[i];
  return NULL;
}

static void
show_tail (TfFindingsList *self)
{
  const TfDiagnosis *diagnosis = tf_investigation_get_diagnosis (self->investigation);
  const TfOptions *options = tf_view_state_get_options (
      tf_investigation_get_state (self->investigation));
  const TfOrdinaryTail *tail = NULL;

  if (diagnosis != NULL && diagnosis->verdict == TF_VERDICT_ORDINARY &&
      !tf_diagnosis_has_base (diagnosis))
    tail = find_tail (diagnosis, tf_options_get (options, TF_OPTION_ENDPOINT));
  tf_label_take_text (self->tail,
                      tail != NULL ? tf_describe_ordinary_tail (diagnosis, tail) : NULL);
}

static void
show_join (TfFindingsList *self, const TfDiagnosis *diagnosis)
{
  g_autofree char *report = diagnosis != NULL && diagnosis->calls == NULL
                                ? tf_describe_join (diagnosis->view)
                                : NULL;

  /* Translators: %s is a clause such as “placed every sample in a span”. */
  tf_label_take_text (self->join,
                      report != NULL ? g_strdup_printf (_ ("Profile: %s."), report) : NULL);
}

static void
show_verdict (TfFindingsList *self)
{
  const TfDiagnosis *diagnosis = tf_investigation_get_diagnosis (self->investigation);
  bool is_ready = diagnosis != NULL;

  gtk_widget_set_visible (GTK_WIDGET (self),
                          is_ready || tf_investigation_is_working (self->investigation));
  gtk_widget_set_visible (self->spinner, !is_ready);
  gtk_widget_set_visible (self->all_clear, is_ready && diagnosis->verdict == TF_VERDICT_ORDINARY);
  tf_label_take_text (self->verdict, is_ready ? tf_describe_verdict (diagnosis)
                                              : g_strdup (_ ("Looking for causes…")));
  tf_label_take_text (self->grounds, is_ready && diagnosis->findings.length == 0
                                         ? tf_describe_grounds (diagnosis)
                                         : NULL);
  tf_label_take_text (self->omissions, is_ready ? tf_describe_omissions (diagnosis) : NULL);
  show_join (self, diagnosis);
  show_tail (self);
}

static bool
has_finding (TfFindingsList *self, uint32_t index)
{
  const TfDiagnosis *diagnosis = tf_investigation_get_diagnosis (self->investigation);

  return diagnosis != NULL && index < diagnosis->findings.length;
}

static void
on_card_activated (TfFindingsList *self, GtkListBoxRow *card)
{
  tf_investigation_show_finding (self->investigation, (uint32_t) gtk_list_box_row_get_index (card));
}

static void
show_example (GtkWidget *widget, const char *name, GVariant *index)
{
  TfFindingsList *self = TF_FINDINGS_LIST (widget);

  if (has_finding (self, g_variant_get_uint32 (index)))
    tf_investigation_show_example (self->investigation, g_variant_get_uint32 (index));
}

static void
show_source (GtkWidget *widget, const char *name, GVariant *index)
{
  TfFindingsList *self = TF_FINDINGS_LIST (widget);

  if (!has_finding (self, g_variant_get_uint32 (index)))
    return;
  tf_investigation_show_finding (self->investigation, g_variant_get_uint32 (index));
  gtk_widget_activate_action (widget, "win.show-source", NULL);
}

void
tf_findings_list_set_investigation (TfFindingsList *self, TfInvestigation *investigation)
{
  self->investigation = g_object_ref (investigation);
  tf_object_watch (investigation, G_CALLBACK (show_verdict), self, "diagnosis", "working", NULL);
  tf_object_watch (investigation, G_CALLBACK (show_cards), self, "diagnosis", "chosen", NULL);
  tf_object_watch (tf_investigation_get_state (investigation), G_CALLBACK (show_tail), self,
                   "options", NULL);
}

static void
finalize (GObject *object)
{
  TfFindingsList *self = TF_FINDINGS_LIST (object);

  g_clear_object (&self->investigation);

  G_OBJECT_CLASS (tf_findings_list_parent_class)->finalize (object);
}

static void
tf_findings_list_class_init (TfFindingsListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/details/findings-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, spinner);
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, all_clear);
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, verdict);
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, tail);
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, cards);
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, grounds);
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, omissions);
  gtk_widget_class_bind_template_child (widget_class, TfFindingsList, join);
  gtk_widget_class_bind_template_callback (widget_class, on_card_activated);

  gtk_widget_class_install_action (widget_class, "findings.show-example", "u", show_example);
  gtk_widget_class_install_action (widget_class, "findings.show-source", "u", show_source);
}

static void
tf_findings_list_init (TfFindingsList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
