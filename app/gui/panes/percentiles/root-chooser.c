#include "gui/panes/percentiles/root-chooser.h"

#include "gui/model/comparing.h"
#include "gui/widgets/rows.h"
#include "gui/widgets/text-item.h"
#include "model/quantity.h"
#include "requests/operations.h"

struct _TfRootChooser {
  GtkPopover parent_instance;

  GtkEditable *search;
  GtkListView *view;

  TfViewState *state;
  TfRecording *recording;  /* owns the texts of these */
  TfOperations operations; /* also each service without an operation, and first of all, neither */
  TfIds listed;
  TfRows *rows;
};

G_DEFINE_FINAL_TYPE (TfRootChooser, tf_root_chooser, GTK_TYPE_POPOVER)

static void
refresh (TfRootChooser *self)
{
  g_autofree char *search = g_utf8_casefold (gtk_editable_get_text (self->search), -1);

  self->listed.length = 0;
  for (uint32_t i = 0; i < self->operations.length; i++)
    {
      g_autofree char *text = g_strjoin (" ", "", self->operations.items[i].service,
                                         self->operations.items[i].operation, NULL);
      g_autofree char *folded = g_utf8_casefold (text, -1);

      if (strstr (folded, search) != NULL)
        tf_vector_push (&self->listed, i);
    }
  tf_rows_update (self->rows, (guint) self->listed.length);
}

static void
on_show (TfRootChooser *self)
{
  TfRecording *recording = tf_view_state_get_recording (self->state);
  g_autoptr (GHashTable) services = g_hash_table_new (NULL, NULL);
  g_auto (TfOperations) operations = { 0 };

  if (recording == self->recording)
    return;
  g_clear_pointer (&self->recording, tf_recording_unref);
  self->recording = tf_recording_ref (recording);
  operations = tf_operations_list (recording);

  self->operations.length = 0;
  tf_vector_push (&self->operations, (TfOperation){ NULL });
  for (const TfOperation *item = operations.items; item < operations.items + operations.length;
       item++)
    {
      if (item->n_roots == 0 && g_hash_table_add (services, (void *) item->service))
        tf_vector_push (&self->operations, (TfOperation){ item->service });
      tf_vector_push (&self->operations, *item);
    }
  refresh (self);
}

static void
on_row_activated (TfRootChooser *self, guint position)
{
  const TfOperation *chosen = &self->operations.items[self->listed.items[position]];

  gtk_popover_popdown (GTK_POPOVER (self));
  tf_choose_root (self->state, chosen->service, chosen->operation);
}

static void
on_search_activated (TfRootChooser *self)
{
  refresh (self);
  if (self->listed.length > 0)
    on_row_activated (self, 0);
}

static void
fill_item (void *owner, GtkWidget *item, guint position)
{
  TfRootChooser *self = owner;
  const TfOperation *operation = &self->operations.items[self->listed.items[position]];
  g_autofree char *count = tf_format_number ((double) operation->n_spans);
  g_autofree char *spans =
      g_strdup_printf (tf_ngettext ("%s · %s span", "%s · %s spans", operation->n_spans),
                       operation->service != NULL ? operation->service : "", count);
  TfItemTexts texts = { operation->operation, spans };

  if (operation->service == NULL)
    texts = (TfItemTexts){ _ ("Whole traces"), _ ("Each from its own root") };
  else if (operation->operation == NULL)
    texts = (TfItemTexts){ operation->service, _ ("Any operation of this service") };
  tf_text_item_fill (TF_TEXT_ITEM (item), texts);
}

void
tf_root_chooser_set_state (TfRootChooser *self, TfViewState *state)
{
  self->state = g_object_ref (state);
}

static void
finalize (GObject *object)
{
  TfRootChooser *self = TF_ROOT_CHOOSER (object);

  g_clear_object (&self->state);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->recording, tf_recording_unref);
  tf_operations_clear (&self->operations);
  tf_ids_clear (&self->listed);

  G_OBJECT_CLASS (tf_root_chooser_parent_class)->finalize (object);
}

static void
tf_root_chooser_class_init (TfRootChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH
                                               "/panes/percentiles/root-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, TfRootChooser, search);
  gtk_widget_class_bind_template_child (widget_class, TfRootChooser, view);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
tf_root_chooser_init (TfRootChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = tf_rows_new_for_list (self->view, tf_text_item_create, fill_item, self);
}
