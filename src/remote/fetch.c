#include "remote/fetch.h"

#include "import/load.h"
#include "io/output.h"
#include "remote/go-profile.h"
#include "remote/store.h"

#define MAX_LISTED_SERVICES 20

static bool
ask_for_service (const TfTraceSearch *search, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfStore) store = tf_store_new (search, NULL, cancellable);
  g_auto (GStrv) services = tf_store_list_names (store, NULL, error);
  g_autoptr (GString) list = g_string_new (NULL);

  if (services == NULL)
    return false;
  if (services[0] == NULL)
    return tf_fail (error, TF_ERROR_INPUT, _ ("the server has no traces"));
  for (size_t i = 0; services[i] != NULL && i <= MAX_LISTED_SERVICES; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "",
                            i < MAX_LISTED_SERVICES ? services[i] : "…");
  return tf_fail (error, TF_ERROR_USAGE, _ ("choose a service with --service: %s"), list->str);
}

static bool
prepare (TfTraceSearch *search, const TfInput *input, const TfOptions *options,
         GCancellable *cancellable, GError **error)
{
  if (!tf_trace_search_parse (search, input->address, error))
    return false;
  if (search->traces != NULL)
    return true;

  if (search->service == NULL)
    {
      search->service = g_strdup (tf_options_get (options, TF_OPTION_SERVICE));
      if (search->operation == NULL)
        search->operation = g_strdup (tf_options_get (options, TF_OPTION_OPERATION));
    }

  /* Left to itself, Jaeger would count back from now, whatever the end is. */
  if (search->start == 0 && search->end > 0 && search->lookback == 0)
    search->lookback = TF_SEARCH_USUAL_LOOKBACK;
  if (search->start == 0 && search->lookback > 0)
    search->start = MAX ((search->end > 0 ? search->end : g_get_real_time ()) - search->lookback,
                         1);

  return tf_trace_search_is_complete (search) || ask_for_service (search, cancellable, error);
}

static void
warn (const TfDownload *download, const char *name, const GError *failure, TfWarnings *warnings)
{
  size_t count = download->n_written;

  for (size_t i = 0; i < download->complaints.texts.length; i++)
    tf_warnings_add (warnings, "%s: %s", name, download->complaints.texts.items[i].data);
  if (failure != NULL)
    tf_warnings_add (
        warnings,
        tf_ngettext ("%s: %s; only %zu trace came before that, which may bias percentiles",
                     "%s: %s; only %zu traces came before that, which may bias percentiles", count),
        name, failure->message, count);
  else if (download->is_cut)
    tf_warnings_add (
        warnings,
        tf_ngettext (
            "%s: the limit cut the result to the newest %zu trace, which may bias percentiles; raise it, or shorten the time range",
            "%s: the limit cut the result to the newest %zu traces, which may bias percentiles; raise it, or shorten the time range",
            count),
        name, count);
}

static bool
fetch_traces (const TfInput *input, const TfOptions *options, FILE *output, TfProgress *progress,
              TfWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_auto (TfTraceSearch) search = { 0 };
  g_auto (TfDownload) download = { .output = output };
  g_autoptr (GError) failure = NULL;
  bool is_done;

  if (prepare (&search, input, options, cancellable, &failure))
    {
      g_autoptr (TfStore) store = tf_store_new (&search, progress, cancellable);

      tf_store_download (store, &download, &failure);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return false;

  tf_download_finish (&download);
  is_done = download.n_written > 0;
  if (!is_done && failure == NULL && download.complaints.texts.length > 0)
    tf_fail (&failure, TF_ERROR_INPUT, "%s", tf_vector_last (&download.complaints.texts)->data);
  else if (!is_done && failure == NULL)
    tf_fail (&failure, TF_ERROR_INPUT,
             _ ("no trace matches; check the service, the operation and the time range"));

  if (is_done)
    warn (&download, input->name, failure, warnings);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return is_done;
}

bool
tf_fetch (const TfInput *input, const TfOptions *options, FILE *output, TfProgress *progress,
          TfWarnings *warnings, GCancellable *cancellable, GError **error)
{
  bool is_done = tf_is_go_address (input->address)
                     ? tf_fetch_go_profile (input->address, output, progress, cancellable, error)
                     : fetch_traces (input, options, output, progress, warnings, cancellable,
                                     error);

  if (!is_done)
    g_prefix_error (error, "%s: ", input->name);
  return is_done;
}

/* The bytes are those of a file without a name, so they need not fit into memory. */
static GBytes *
fetch_bytes (const TfInput *input, const TfOptions *options, TfProgress *progress,
             TfWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_auto (TfOutput) spool = { 0 };

  return tf_output_open_spool (&spool, error) &&
                 tf_fetch (input, options, spool.stream, progress, warnings, cancellable, error)
             ? tf_output_map (&spool, error)
             : NULL;
}

TfRecording *
tf_fetch_and_load (const GPtrArray *inputs, const TfOptions *options, GBytes **only_download,
                   TfProgress *progress, TfWarnings *warnings, GCancellable *cancellable,
                   GError **error)
{
  TfReadSettings settings = tf_options_get_read_settings (options);
  g_autoptr (GPtrArray) local = tf_input_array_new ();
  g_auto (TfWarnings) own = { 0 };
  TfRecording *recording = NULL;

  for (guint i = 0; i < inputs->len && local->len == i; i++)
    {
      TfInput *input = inputs->pdata[i];
      g_autoptr (GBytes) bytes = input->address != NULL ? fetch_bytes (input, options, progress,
                                                                       &own, cancellable, error)
                                                        : NULL;

      if (input->address == NULL)
        g_ptr_array_add (local, tf_input_ref (input));
      else if (bytes != NULL)
        g_ptr_array_add (local, tf_input_new_for_bytes (input->name, bytes));
      if (only_download != NULL && inputs->len == 1)
        *only_download = g_steal_pointer (&bytes);
    }

  if (progress != NULL)
    progress->bytes_read = 0;
  if (local->len == inputs->len)
    recording = tf_load (local, &settings, progress, warnings, cancellable, error);
  tf_warnings_extend (recording != NULL ? &recording->warnings : warnings, &own);
  return recording;
}
