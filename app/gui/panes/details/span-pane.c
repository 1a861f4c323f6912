#include "gui/panes/details/span-pane.h"

#include "browse/span-facts.h"
#include "gui/model/properties.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/rows.h"
#include "gui/widgets/text-item.h"
#include "model/quantity.h"
#include "requests/operations.h"

struct _TfSpanPane {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *timing;
  GtkLabel *failure;
  GtkListView *view;

  TfNavigator *navigator;
  TfRows *rows;
  TfSpanFacts facts;
};

G_DEFINE_FINAL_TYPE (TfSpanPane, tf_span_pane, GTK_TYPE_BOX)

static void
fill_fact (void *owner, GtkWidget *item, guint position)
{
  TfSpanPane *self = owner;
  const TfSpanFact *fact = &self->facts.items[position];

  tf_text_item_fill (TF_TEXT_ITEM (item),
                     (TfItemTexts){ .title = fact->key, .subtitle = fact->value });
  tf_widget_set_class (item, "section", fact->value == NULL);
  gtk_widget_set_tooltip_text (item, fact->value != NULL ? _ ("Click to copy the value") : NULL);
}

static void
show_heading (TfSpanPane *self, const TfTimeline *timeline, uint32_t block)
{
  const TfSpan *span = timeline->spans.items[block].span;
  const TfFunction *function = tf_functions_get (&timeline->span_input->functions, span->function);
  const char *operation = tf_function_get_operation (function);
  g_autofree char *duration = tf_format_duration ((double) span->duration *
                                                  TF_NANOSECONDS_PER_MICROSECOND);
  g_autofree char *wait = tf_describe_wait (timeline, block);

  tf_label_show_text (self->title, operation != NULL ? operation : function->name.data);
  tf_label_take_text (self->timing,
                      g_strdup_printf ("%s · %s\n%s", function->module.data, duration, wait));
  gtk_widget_set_visible (GTK_WIDGET (self->failure), span->status == TF_STATUS_ERROR);
}

static void
refresh (TfSpanPane *self)
{
  const TfScene *scene = tf_navigator_get_scene (self->navigator);
  uint32_t selected = tf_navigator_get_selected (self->navigator);
  uint32_t block = selected != TF_NONE ? selected : 0;

  tf_span_facts_clear (&self->facts);
  if (scene != NULL && scene->timeline != NULL && scene->timeline->is_waterfall)
    {
      self->facts = tf_span_facts_new (scene->timeline, block);
      show_heading (self, scene->timeline, block);
    }
  tf_rows_update (self->rows, (guint) self->facts.length);
}

static void
on_fact_activated (TfSpanPane *self, guint position)
{
  const TfSpanFact *fact = &self->facts.items[position];

  if (fact->value != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.copy-text", "s", fact->value);
}

static void
copy_all (TfSpanPane *self)
{
  g_autofree char *facts = tf_span_facts_to_text (&self->facts);
  g_autofree char *text = g_strjoin ("\n", gtk_label_get_text (self->title),
                                     gtk_label_get_text (self->timing), facts, NULL);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.copy-text", "s", text);
}

void
tf_span_pane_set_navigator (TfSpanPane *self, TfNavigator *navigator)
{
  self->navigator = g_object_ref (navigator);
  tf_object_watch (navigator, G_CALLBACK (refresh), self, "scene", "selected", NULL);
}

static void
finalize (GObject *object)
{
  TfSpanPane *self = TF_SPAN_PANE (object);

  g_clear_object (&self->navigator);
  g_clear_object (&self->rows);
  tf_span_facts_clear (&self->facts);

  G_OBJECT_CLASS (tf_span_pane_parent_class)->finalize (object);
}

static void
tf_span_pane_class_init (TfSpanPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/details/span-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfSpanPane, title);
  gtk_widget_class_bind_template_child (widget_class, TfSpanPane, timing);
  gtk_widget_class_bind_template_child (widget_class, TfSpanPane, failure);
  gtk_widget_class_bind_template_child (widget_class, TfSpanPane, view);
  gtk_widget_class_bind_template_callback (widget_class, on_fact_activated);
  gtk_widget_class_bind_template_callback (widget_class, copy_all);
}

static void
tf_span_pane_init (TfSpanPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = tf_rows_new_for_list (self->view, tf_text_item_create, fill_fact, self);
}
