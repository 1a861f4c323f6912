#include "gui/page/endpoint-chooser.h"

#include "gui/model/comparing.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/rows.h"
#include "gui/widgets/text-item.h"
#include "model/quantity.h"
#include "requests/operations.h"

typedef enum {
  CHOICE_ALL_ENDPOINTS,
  CHOICE_ENDPOINT,
  CHOICE_WHOLE_TRACES,
  CHOICE_SERVICE,
  CHOICE_OPERATION,
} ChoiceKind;

typedef struct {
  ChoiceKind kind;
  const char *service;
  const char *operation;
  const char *endpoint;
  size_t count; /* of its requests, or of its spans */
} Choice;

struct _TfEndpointChooser {
  GtkPopover parent_instance;

  GtkEditable *search;
  GtkListView *view;

  TfViewState *state;
  TfProfile *profile; /* owns the texts of these */
  TF_VECTOR (Choice) choices;
  TfIds listed;
  TfRows *rows;
};

G_DEFINE_FINAL_TYPE (TfEndpointChooser, tf_endpoint_chooser, GTK_TYPE_POPOVER)

static void
refresh (TfEndpointChooser *self)
{
  self->listed.length = 0;
  for (uint32_t i = 0; i < self->choices.length; i++)
    {
      const Choice *choice = &self->choices.items[i];
      g_autofree char *text = g_strjoin (" ", "", choice->service, choice->operation, NULL);

      if (tf_text_passes_filter (text, gtk_editable_get_text (self->search)))
        tf_vector_push (&self->listed, i);
    }
  tf_rows_update (self->rows, (guint) self->listed.length);
}

static int
compare_commonest_first (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Choice *) b)->count, ((const Choice *) a)->count);
}

static void
list_endpoints (TfEndpointChooser *self)
{
  const TfEndpoints *endpoints = &self->profile->endpoints;

  for (uint32_t i = 0; i < tf_functions_get_count (&endpoints->names); i++)
    {
      const TfFunction *name = tf_functions_get (&endpoints->names, i);

      tf_vector_push (&self->choices, (Choice){ .kind = CHOICE_ENDPOINT,
                                                .service = name->module.data,
                                                .operation = tf_function_get_operation (name),
                                                .endpoint = name->name.data });
    }
  for (size_t i = 0; i < endpoints->of_request.length && self->choices.length > 0; i++)
    self->choices.items[endpoints->of_request.items[i]].count++;

  tf_vector_push (&self->choices, (Choice){ .kind = CHOICE_ALL_ENDPOINTS, .count = SIZE_MAX });
  tf_vector_sort (&self->choices, compare_commonest_first, NULL);
}

static void
list_roots (TfEndpointChooser *self, const TfQuery *query)
{
  const TfTraceSet *traces = self->profile->traces;
  const TfRecording *input = self->profile->input;
  bool merges_ids = query->shape.merges_ids;
  g_auto (TfOperations) operations =
      tf_operations_list (input, merges_ids ? &traces->names : &input->functions,
                          merges_ids ? traces->inputs[0].names : NULL);
  g_autoptr (GHashTable) services = g_hash_table_new (g_str_hash, g_str_equal);

  if (tf_root_query_is_set (query->root))
    tf_vector_push (&self->choices, (Choice){ .kind = CHOICE_WHOLE_TRACES });
  for (size_t i = 0; i < operations.length; i++)
    {
      const TfOperation *item = &operations.items[i];

      /* One that is always a root is an endpoint, and was listed as that. */
      if (item->n_roots == item->n_spans)
        continue;
      if (g_hash_table_add (services, (void *) item->service))
        tf_vector_push (&self->choices,
                        (Choice){ .kind = CHOICE_SERVICE, .service = item->service });
      tf_vector_push (&self->choices, (Choice){ .kind = CHOICE_OPERATION,
                                                .service = item->service,
                                                .operation = item->operation,
                                                .count = item->n_spans });
    }
}

static void
on_show (TfEndpointChooser *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);

  if (scene != NULL && scene->view->profile != self->profile &&
      scene->view->profile->traces != NULL)
    {
      g_clear_pointer (&self->profile, tf_profile_unref);
      self->profile = tf_profile_ref (scene->view->profile);
      self->choices.length = 0;
      list_endpoints (self);
      list_roots (self, scene->view->query);
    }
  refresh (self);
}

static void
on_row_activated (TfEndpointChooser *self, guint position)
{
  const Choice *choice = &self->choices.items[self->listed.items[position]];

  gtk_popover_popdown (GTK_POPOVER (self));
  if (choice->kind == CHOICE_ALL_ENDPOINTS || choice->kind == CHOICE_ENDPOINT)
    tf_choose_endpoint (self->state, choice->endpoint);
  else
    tf_choose_root (self->state, choice->service, choice->operation);
}

static void
on_search_activated (TfEndpointChooser *self)
{
  refresh (self);
  if (self->listed.length > 0)
    on_row_activated (self, 0);
}

static void
fill_item (void *owner, GtkWidget *item, guint position)
{
  TfEndpointChooser *self = owner;
  const Choice *choice = &self->choices.items[self->listed.items[position]];
  g_autofree char *count = tf_format_number ((double) choice->count);
  g_autofree char *subtitle = NULL;
  TfItemTexts texts = { .title = choice->operation };

  switch (choice->kind)
    {
    case CHOICE_ALL_ENDPOINTS:
      texts.title = _ ("All Endpoints");
      break;
    case CHOICE_ENDPOINT:
      /* Translators: a service, then a number. */
      subtitle = g_strdup_printf (tf_ngettext ("%s · %s request", "%s · %s requests",
                                               choice->count),
                                  choice->service, count);
      break;
    case CHOICE_WHOLE_TRACES:
      texts.title = _ ("Whole traces");
      subtitle = g_strdup (_ ("Each from its own root"));
      break;
    case CHOICE_SERVICE:
      texts.title = choice->service;
      subtitle = g_strdup (_ ("Start the requests at this service"));
      break;
    case CHOICE_OPERATION:
      /* Translators: a service, then a number. */
      subtitle = g_strdup_printf (tf_ngettext ("Start them here · %s · %s span",
                                               "Start them here · %s · %s spans", choice->count),
                                  choice->service, count);
      break;
    }
  texts.subtitle = subtitle;
  tf_text_item_fill (TF_TEXT_ITEM (item), texts);
}

void
tf_endpoint_chooser_set_state (TfEndpointChooser *self, TfViewState *state)
{
  self->state = g_object_ref (state);
}

static void
finalize (GObject *object)
{
  TfEndpointChooser *self = TF_ENDPOINT_CHOOSER (object);

  g_clear_object (&self->state);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->profile, tf_profile_unref);
  tf_vector_clear (&self->choices);
  tf_ids_clear (&self->listed);

  G_OBJECT_CLASS (tf_endpoint_chooser_parent_class)->finalize (object);
}

static void
tf_endpoint_chooser_class_init (TfEndpointChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/endpoint-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, TfEndpointChooser, search);
  gtk_widget_class_bind_template_child (widget_class, TfEndpointChooser, view);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
tf_endpoint_chooser_init (TfEndpointChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = tf_rows_new_for_list (self->view, tf_text_item_create, fill_item, self);
}
