#include "remote/store.h"

#include "remote/store-api.h"

struct TfStore {
  TfConnection *connection;
  const TfStoreApi *api;
  bool is_certain;
};

TfStore *
tf_store_new (const TfTraceSearch *search, TfProgress *progress, GCancellable *cancellable)
{
  TfStore *self = g_new (TfStore, 1);

  self->connection = tf_connection_new (search, progress, cancellable);
  self->is_certain = search->traceql != NULL;
  self->api = search->traceql != NULL ? &tf_tempo_api : &tf_jaeger_api;
  return self;
}

void
tf_store_free (TfStore *self)
{
  tf_connection_free (self->connection);
  g_free (self);
}

const char *
tf_store_get_name (const TfStore *self)
{
  return self->api->name;
}

/* If none answers as it should, any failure but a missing route tells more than @failure does. */
static bool
find_other_api (TfStore *self, GError **failure)
{
  static const TfStoreApi *const apis[] = { &tf_tempo_api, &tf_zipkin_api };

  for (size_t i = 0; i < G_N_ELEMENTS (apis); i++)
    {
      g_auto (TfHttpAnswer) answer = { 0 };
      g_autoptr (GError) refusal = NULL;

      if (tf_connection_get (self->connection, apis[i]->probe_path, NULL, &answer, &refusal) &&
          apis[i]->recognize (tf_text_from_bytes (answer.body)))
        {
          self->api = apis[i];
          g_clear_error (failure);
          return true;
        }
      if (refusal != NULL && answer.status != SOUP_STATUS_NOT_FOUND &&
          g_error_matches (*failure, TF_ERROR, TF_ERROR_OTHER_API))
        {
          g_clear_error (failure);
          *failure = g_steal_pointer (&refusal);
        }
    }
  return false;
}

/* To be called after each question, with its *@failure or NULL. Returns whether the server has
 * turned out to be of another kind, so that the question is to be asked again. */
static bool
needs_asking_again (TfStore *self, GError **failure)
{
  bool was_certain = self->is_certain;

  self->is_certain = true;
  return !was_certain && g_error_matches (*failure, TF_ERROR, TF_ERROR_OTHER_API) &&
         find_other_api (self, failure);
}

static bool
pass_on (GError *failure, GError **error)
{
  if (failure == NULL)
    return true;
  g_propagate_error (error, failure);
  return false;
}

/* One that is missing does not keep the others from being fetched. */
static bool
get_named_traces (TfStore *self, GStrv ids, TfDownload *download, GError **error)
{
  GError *first_failure = NULL;

  for (size_t i = 0; ids[i] != NULL; i++)
    {
      g_auto (TfTracePage) page = { 0 };
      g_autoptr (GError) failure = NULL;

      do
        self->api->get_trace (self->connection, ids[i], &page, &failure);
      while (needs_asking_again (self, &failure));

      tf_download_add (download, &page);
      if (first_failure == NULL)
        first_failure = g_steal_pointer (&failure);
    }
  return pass_on (first_failure, error);
}

bool
tf_store_download (TfStore *self, TfDownload *download, GError **error)
{
  const TfTraceSearch *search = self->connection->search;
  GError *failure = NULL;

  if (search->traces != NULL)
    {
      download->limit = UINT32_MAX;
      download->time = (TfTimeRange){ 0, INT64_MAX };
      return get_named_traces (self, search->traces, download, error);
    }

  download->limit = search->limit;
  download->time = (TfTimeRange){ search->start, search->end > 0 ? search->end + 1 : INT64_MAX };
  do
    self->api->search (self->connection, download, &failure);
  while (download->ids.texts.length == 0 && needs_asking_again (self, &failure));
  return pass_on (failure, error);
}

static int
compare_names (const void *a, const void *b, void *data)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

GStrv
tf_store_list_names (TfStore *self, const char *service, GError **error)
{
  g_auto (TfNames) names = { 0 };
  GError *failure = NULL;
  GStrv list;

  do
    self->api->list_names (self->connection, service, &names, &failure);
  while (needs_asking_again (self, &failure));
  if (!pass_on (failure, error))
    return NULL;

  list = g_new0 (char *, names.texts.length + 1);
  for (size_t i = 0; i < names.texts.length; i++)
    list[i] = g_strdup (names.texts.items[i].data);
  tf_sort (list, names.texts.length, sizeof *list, compare_names, NULL);
  return list;
}
