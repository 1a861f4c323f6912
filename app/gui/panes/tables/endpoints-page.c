#include "gui/panes/tables/endpoints-page.h"

#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/list-table.h"
#include "model/quantity.h"

enum {
  COLUMN_COUNT,
  COLUMN_P50,
  COLUMN_P99,
  COLUMN_ERRORS,
  COLUMN_NAME,
};

struct _TfEndpointsPage {
  AdwBin parent_instance;

  TfListTable *table;
  TfInvestigation *investigation;

  TfDiagnosis *diagnosis; /* owns the names of these */
  TfEndpointList listed;
  TfListOrder order;
  char *filter;
};

G_DEFINE_FINAL_TYPE (TfEndpointsPage, tf_endpoints_page, ADW_TYPE_BIN)

static double
get_number (const TfEndpointSummary *endpoint, size_t column)
{
  const double numbers[] = {
    [COLUMN_COUNT] = (double) endpoint->n_requests,
    [COLUMN_P50] = (double) endpoint->p50,
    [COLUMN_P99] = (double) endpoint->p99,
    [COLUMN_ERRORS] = (double) endpoint->n_errors,
  };

  return numbers[column];
}

static int
compare_endpoints (const void *first, const void *second, void *data)
{
  const TfEndpointSummary *a = first;
  const TfEndpointSummary *b = second;
  const TfListOrder *order = data;
  int result = order->column == COLUMN_NAME
                   ? tf_function_compare (a->name, b->name)
                   : TF_COMPARE (get_number (a, order->column), get_number (b, order->column));

  return order->is_descending ? -result : result;
}

static void
show_rows (TfEndpointsPage *self)
{
  const TfListColumn columns[TF_MAX_LIST_COLUMNS] = {
    [COLUMN_COUNT] = { _ ("Requests"), 13, .is_number = true, .is_sortable = true },
    [COLUMN_P50] = { "P50", 11, .is_number = true, .is_sortable = true },
    [COLUMN_P99] = { "P99", 11, .is_number = true, .is_sortable = true },
    [COLUMN_ERRORS] = { _ ("Errors"), 11, .is_number = true, .is_sortable = true },
    [COLUMN_NAME] = { _ ("Endpoint"), .is_sortable = true },
  };

  tf_list_table_update (self->table, columns, (guint) self->listed.length);
}

static void
refresh (TfEndpointsPage *self)
{
  TfDiagnosis *diagnosis = tf_investigation_get_diagnosis (self->investigation);

  g_clear_pointer (&self->diagnosis, tf_diagnosis_unref);
  self->diagnosis = diagnosis != NULL ? tf_diagnosis_ref (diagnosis) : NULL;

  self->listed.length = 0;
  for (size_t i = 0; diagnosis != NULL && i < diagnosis->endpoints.length; i++)
    if (tf_text_passes_filter (diagnosis->endpoints.items[i].name->name.data, self->filter))
      tf_vector_push (&self->listed, diagnosis->endpoints.items[i]);
  tf_vector_sort (&self->listed, compare_endpoints, &self->order);
  show_rows (self);
}

static bool
is_chosen (TfEndpointsPage *self, const TfEndpointSummary *endpoint)
{
  TfViewState *state = tf_investigation_get_state (self->investigation);

  return tf_options_has (tf_view_state_get_options (state), TF_OPTION_ENDPOINT,
                         endpoint->name->name.data);
}

static void
fill_entry (void *owner, guint position, TfListEntry *entry)
{
  TfEndpointsPage *self = owner;
  const TfEndpointSummary *endpoint = &self->listed.items[position];

  entry->texts[COLUMN_COUNT] = tf_format_number ((double) endpoint->n_requests);
  entry->texts[COLUMN_P50] = tf_format_duration ((double) endpoint->p50 *
                                                 TF_NANOSECONDS_PER_MICROSECOND);
  entry->texts[COLUMN_P99] = tf_format_duration ((double) endpoint->p99 *
                                                 TF_NANOSECONDS_PER_MICROSECOND);
  entry->texts[COLUMN_ERRORS] = tf_format_number ((double) endpoint->n_errors);
  entry->texts[COLUMN_NAME] = g_strdup (endpoint->name->name.data);
  entry->is_current = is_chosen (self, endpoint);
}

static void
choose (void *owner, guint position)
{
  TfEndpointsPage *self = owner;

  tf_choose_endpoint (tf_investigation_get_state (self->investigation),
                      self->listed.items[position].name->name.data);
}

static void
sort (void *owner, TfListOrder order)
{
  TfEndpointsPage *self = owner;

  self->order = order;
  refresh (self);
}

void
tf_endpoints_page_set_investigation (TfEndpointsPage *self, TfInvestigation *investigation)
{
  self->investigation = g_object_ref (investigation);
  tf_object_watch (investigation, G_CALLBACK (refresh), self, "diagnosis", NULL);
  tf_object_watch (tf_investigation_get_state (investigation), G_CALLBACK (show_rows), self,
                   "options", NULL);
}

void
tf_endpoints_page_set_filter (TfEndpointsPage *self, const char *filter)
{
  tf_replace_string (&self->filter, filter);
  refresh (self);
}

static void
finalize (GObject *object)
{
  TfEndpointsPage *self = TF_ENDPOINTS_PAGE (object);

  g_clear_object (&self->investigation);
  g_clear_pointer (&self->diagnosis, tf_diagnosis_unref);
  tf_endpoint_list_clear (&self->listed);
  g_free (self->filter);

  G_OBJECT_CLASS (tf_endpoints_page_parent_class)->finalize (object);
}

static void
tf_endpoints_page_class_init (TfEndpointsPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
tf_endpoints_page_init (TfEndpointsPage *self)
{
  TfListTableFuncs funcs = { .fill = fill_entry, .activate = choose, .sort = sort, .owner = self };

  self->order = (TfListOrder){ .column = COLUMN_P99, .is_descending = true };
  self->table = tf_list_table_new (_ ("Endpoints"), funcs, self->order);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}
