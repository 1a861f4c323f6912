#include "gui/dialogs/server-dialog.h"

#include "base/i18n.h"
#include "gui/compat.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"
#include "remote/go-profile.h"
#include "remote/store.h"

#define WIDTH 560
#define USUAL_SERVER "http://localhost:16686"

/* After these comes the custom range. */
static const struct {
  const char *label;
  int64_t lookback;
} ranges[] = {
  { N_ ("Last 15 Minutes"), 15 * G_TIME_SPAN_MINUTE }, { N_ ("Last Hour"), G_TIME_SPAN_HOUR },
  { N_ ("Last 6 Hours"), 6 * G_TIME_SPAN_HOUR },       { N_ ("Last 24 Hours"), G_TIME_SPAN_DAY },
  { N_ ("Last 7 Days"), 7 * G_TIME_SPAN_DAY },
};

struct _TfServerDialog {
  AdwBin parent_instance;

  GtkWidget *open_button;
  GtkEditable *address;
  GtkLabel *status;
  GtkWidget *form;
  AdwComboRow *service;
  AdwComboRow *operation;
  AdwComboRow *range;
  GtkWidget *custom;
  GtkEditable *start;
  GtkEditable *end;
  GtkEditable *attributes;
  GtkSpinButton *limit;

  GtkWindow *window;
  TfTraceSearch search; /* as the address says */
  char *go_address;     /* instead, or NULL */
  bool is_filling;
  GCancellable *listing;
};

/* A question to a store, on a worker. With a service, it asks for the operations of that. */
typedef struct {
  TfTraceSearch search;
  const char *store_name;
} Listing;

G_DEFINE_FINAL_TYPE (TfServerDialog, tf_server_dialog, ADW_TYPE_BIN)

static void
show_status (TfServerDialog *self, const char *text, bool is_error)
{
  gtk_label_set_text (self->status, text);
  tf_widget_set_class (GTK_WIDGET (self->status), "error", is_error);
  tf_widget_set_class (GTK_WIDGET (self->status), "dim-label", !is_error);
}

static const char *
get_choice (AdwComboRow *row)
{
  GtkStringObject *item = adw_combo_row_get_selected_item (row);

  return item != NULL ? gtk_string_object_get_string (item) : NULL;
}

/* @first stands before the @names; @chosen is added if it is not among them. All may be NULL. */
static void
fill_row (TfServerDialog *self, AdwComboRow *row, const char *first, GStrv names,
          const char *chosen)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new ((const char *const[]){ first, NULL });
  g_autofree char *clean = chosen != NULL ? tf_text_repair (tf_text (chosen)) : NULL;
  guint position = 0;

  for (size_t i = 0; names != NULL && names[i] != NULL; i++)
    gtk_string_list_append (list, names[i]);
  if (clean != NULL && (names == NULL || !g_strv_contains ((const char *const *) names, clean)))
    gtk_string_list_append (list, clean);
  for (guint i = first != NULL; i < g_list_model_get_n_items (G_LIST_MODEL (list)); i++)
    if (g_strcmp0 (gtk_string_list_get_string (list, i), clean) == 0)
      position = i;

  self->is_filling = true;
  adw_combo_row_set_model (row, G_LIST_MODEL (list));
  adw_combo_row_set_selected (row, position);
  self->is_filling = false;
}

static bool
read_time (GtkEditable *entry, int64_t *microseconds)
{
  bool is_valid = tf_trace_search_parse_time (gtk_editable_get_text (entry), microseconds, NULL);

  tf_widget_set_class (GTK_WIDGET (entry), "error", !is_valid);
  return is_valid;
}

static void
show_time (GtkEditable *entry, int64_t microseconds)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (microseconds / G_TIME_SPAN_SECOND);
  g_autofree char *text = time != NULL ? g_date_time_format (time, "%F %T") : g_strdup ("");

  gtk_editable_set_text (entry, text);
}

static bool
read_attributes (GtkEditable *entry, TfSpanFilters *filters)
{
  bool is_valid = tf_span_filters_read_words (filters, gtk_editable_get_text (entry), NULL);

  tf_widget_set_class (GTK_WIDGET (entry), "error", !is_valid);
  return is_valid;
}

/* Returns the address of what the form says, or NULL if it is not complete. */
static char *
make_address (TfServerDialog *self)
{
  guint range = adw_combo_row_get_selected (self->range);
  TfTraceSearch search = self->search;
  bool has_start = read_time (self->start, &search.start);
  bool has_end = read_time (self->end, &search.end);
  g_auto (TfSpanFilters) filters = { .min_duration = search.filters.min_duration,
                                     .max_duration = search.filters.max_duration };

  if (self->go_address != NULL)
    return g_strdup (self->go_address);
  if (!read_attributes (self->attributes, &filters))
    return NULL;

  search.filters = filters;

  search.service = (char *) get_choice (self->service);
  search.operation = adw_combo_row_get_selected (self->operation) > 0
                         ? (char *) get_choice (self->operation)
                         : NULL;
  search.limit = (uint32_t) gtk_spin_button_get_value_as_int (self->limit);
  search.lookback = range < G_N_ELEMENTS (ranges) ? ranges[range].lookback : 0;
  if (search.lookback > 0)
    search.start = search.end = 0;
  else if (!has_start || !has_end || search.start >= search.end)
    return NULL;
  if (search.server == NULL || !tf_trace_search_is_complete (&search))
    return NULL;
  return tf_trace_search_format (&search);
}

static void
check (TfServerDialog *self)
{
  g_autofree char *address = make_address (self);

  gtk_widget_set_sensitive (self->open_button, address != NULL);
  gtk_widget_set_visible (self->form, self->go_address == NULL);
  gtk_widget_set_sensitive (self->form,
                            get_choice (self->service) != NULL || self->search.traceql != NULL);

  /* A query in TraceQL says all of this. */
  gtk_widget_set_visible (GTK_WIDGET (self->service), self->search.traceql == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->operation), self->search.traceql == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->attributes), self->search.traceql == NULL);
  gtk_widget_set_visible (self->custom,
                          adw_combo_row_get_selected (self->range) == G_N_ELEMENTS (ranges));
}

static void
open_search (TfServerDialog *self)
{
  g_autofree char *address = NULL;

  gtk_spin_button_update (self->limit);
  address = make_address (self);
  if (address == NULL)
    return;
  if (self->search.traces == NULL)
    g_settings_set_string (tf_settings_get (), "jaeger-search", address);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.open-uri", "s", address);
  tf_dialog_close (GTK_WIDGET (self));
}

static void
run_listing (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  Listing *listing = data;
  g_autoptr (TfStore) store = tf_store_new (&listing->search, NULL, cancellable);
  GError *error = NULL;
  GStrv names = tf_store_list_names (store, listing->search.service, &error);

  listing->store_name = tf_store_get_name (store);
  if (names != NULL)
    g_task_return_pointer (task, names, (GDestroyNotify) g_strfreev);
  else
    g_task_return_error (task, error);
}

static void
free_listing (void *data)
{
  Listing *listing = data;

  tf_trace_search_clear (&listing->search);
  g_free (listing);
}

static void
stop_listing (TfServerDialog *self)
{
  g_cancellable_cancel (self->listing);
  g_clear_object (&self->listing);
}

static void start_listing (TfServerDialog *self, const char *service);

static void
on_listing_done (GObject *source, GAsyncResult *result, void *data)
{
  TfServerDialog *self = TF_SERVER_DIALOG (source);
  const Listing *listing = g_task_get_task_data (G_TASK (result));
  const TfTraceSearch *asked = &listing->search;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_task_get_cancellable (G_TASK (result)) != self->listing)
    return;

  if (names == NULL)
    show_status (self, error->message, true);
  else if (asked->service != NULL)
    fill_row (self, self->operation, _ ("All"), names,
              g_strcmp0 (asked->service, self->search.service) == 0 ? self->search.operation
                                                                    : NULL);
  else
    {
      guint count = g_strv_length (names);
      /* Translators: %s is Jaeger, Tempo or Zipkin. */
      g_autofree char *text = g_strdup_printf (tf_ngettext ("%s has traces of %u service.",
                                                            "%s has traces of %u services.", count),
                                               listing->store_name, count);

      show_status (self, text, false);
      fill_row (self, self->service, NULL, names, self->search.service);
      if (get_choice (self->service) != NULL)
        start_listing (self, get_choice (self->service));
    }
  check (self);
}

static void
start_listing (TfServerDialog *self, const char *service)
{
  Listing *listing = g_new0 (Listing, 1);
  g_autoptr (GTask) task = NULL;

  stop_listing (self);
  self->listing = g_cancellable_new ();
  listing->search = (TfTraceSearch){ .server = g_strdup (self->search.server),
                                     .service = g_strdup (service),
                                     .timeout = self->search.timeout };
  task = g_task_new (self, self->listing, on_listing_done, NULL);
  g_task_set_task_data (task, listing, free_listing);
  g_task_run_in_thread (task, run_listing);
}

static void
on_service_chosen (TfServerDialog *self)
{
  if (self->is_filling || self->search.server == NULL || get_choice (self->service) == NULL)
    return;
  fill_row (self, self->operation, _ ("All"), NULL, NULL);
  start_listing (self, get_choice (self->service));
}

static void
show_range (TfServerDialog *self)
{
  const TfTraceSearch *search = &self->search;
  int64_t lookback = search->lookback > 0 ? search->lookback : G_TIME_SPAN_HOUR;
  int64_t end = search->end > 0 ? search->end : g_get_real_time ();
  guint range = search->start > 0 || search->end > 0 ? G_N_ELEMENTS (ranges) : 0;

  while (range < G_N_ELEMENTS (ranges) && ranges[range].lookback != lookback)
    range++;
  show_time (self->start, search->start > 0 ? search->start : end - lookback);
  show_time (self->end, end + G_TIME_SPAN_SECOND - 1);
  adw_combo_row_set_selected (self->range, range);
}

static bool
read_address (TfServerDialog *self, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->address)));
  bool is_valid;

  stop_listing (self);
  tf_replace_string (&self->go_address, tf_is_go_address (text) ? text : NULL);
  tf_trace_search_clear (&self->search);
  is_valid = tf_trace_search_parse (&self->search, text[0] != '\0' ? text : USUAL_SERVER, error);
  if (!is_valid)
    g_clear_pointer (&self->search.server, g_free);
  return is_valid;
}

/* Half of an address may be another host, so nothing is asked while it is typed. */
static void
on_address_changed (TfServerDialog *self)
{
  g_autofree char *attributes = NULL;

  read_address (self, NULL);
  attributes = tf_span_filters_write_words (&self->search.filters);
  gtk_editable_set_text (self->attributes, attributes);
  fill_row (self, self->service, NULL, NULL, self->search.service);
  fill_row (self, self->operation, _ ("All"), NULL, self->search.operation);
  gtk_spin_button_set_value (self->limit, self->search.limit);
  show_range (self);
  show_status (
      self,
      self->go_address != NULL
          ? _ ("This is a profile of a running Go program.")
          : _ ("Enter the address of Jaeger, Tempo or Zipkin, of a search or a trace there, or of a Go program’s /debug/pprof/profile."),
      false);
  check (self);
}

static void
list_services (TfServerDialog *self)
{
  g_autoptr (GError) error = NULL;
  bool is_valid = read_address (self, &error);

  if (self->go_address != NULL)
    return;
  show_status (self, is_valid ? _ ("Connecting…") : error->message, !is_valid);
  if (is_valid)
    start_listing (self, NULL);
}

static void
unrealize (GtkWidget *widget)
{
  stop_listing (TF_SERVER_DIALOG (widget));

  GTK_WIDGET_CLASS (tf_server_dialog_parent_class)->unrealize (widget);
}

static void
dispose (GObject *object)
{
  TfServerDialog *self = TF_SERVER_DIALOG (object);

  if (self->range != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->service, self);
      g_signal_handlers_disconnect_by_data (self->range, self);
    }
  self->range = NULL;
  g_clear_pointer (&self->go_address, g_free);
  tf_trace_search_clear (&self->search);

  G_OBJECT_CLASS (tf_server_dialog_parent_class)->dispose (object);
}

static void
tf_server_dialog_class_init (TfServerDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  widget_class->unrealize = unrealize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/dialogs/server-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, open_button);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, address);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, status);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, form);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, service);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, operation);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, range);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, custom);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, start);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, end);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, attributes);
  gtk_widget_class_bind_template_child (widget_class, TfServerDialog, limit);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, open_search);
  gtk_widget_class_bind_template_callback (widget_class, on_address_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_service_chosen);
  gtk_widget_class_bind_template_callback (widget_class, list_services);
  gtk_widget_class_bind_template_callback (widget_class, tf_dialog_close);
}

static void
tf_server_dialog_init (TfServerDialog *self)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (size_t i = 0; i < G_N_ELEMENTS (ranges); i++)
    gtk_string_list_append (list, _ (ranges[i].label));
  gtk_string_list_append (list, C_ ("time range", "Custom"));
  adw_combo_row_set_model (self->range, G_LIST_MODEL (list));
}

void
tf_server_dialog_show (GtkWindow *parent, const char *address)
{
  TfServerDialog *self = g_object_new (TF_TYPE_SERVER_DIALOG, NULL);
  g_autofree char *last = g_settings_get_string (tf_settings_get (), "jaeger-search");

  self->window = parent;
  gtk_editable_set_text (self->address, address != NULL ? address : last);
  on_address_changed (self);
  if (address == NULL && last[0] != '\0')
    list_services (self);
  tf_dialog_present (tf_dialog_new (_ ("Open from a Server"), GTK_WIDGET (self), WIDTH, -1), parent,
                     GTK_WIDGET (self->address));
}
