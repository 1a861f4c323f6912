/* Jaeger has no cursor: it answers with the newest traces up to a limit, and does not say if there
 * were more. So each page ends about where the one before began, and repeated traces are dropped.
 */

#include "remote/fetch.h"

#include "import/load.h"
#include "io/output.h"
#include "remote/jaeger-api.h"

#define PAGE_SIZE 250
#define MAX_PAGE_SIZE 64000
#define MAX_LISTED_SERVICES 20

typedef struct {
  TfJaegerSearch search;
  TfHttp *http;
  FILE *output;
  TfNames ids; /* of the traces that were written */
  TfNames complaints;
  bool is_cut;

  int64_t end; /* of the next page */
  uint32_t size;
  int64_t longest; /* from the first span of a trace to the start of its last */
} Fetch;

static int
compare_traces (const void *first, const void *second, void *data)
{
  const TfFetchedTrace *a = first;
  const TfFetchedTrace *b = second;

  return a->start != b->start ? TF_COMPARE (b->start, a->start) : strcmp (a->id, b->id);
}

/* Returns how many traces were new. */
static size_t
write_page (Fetch *self, TfJaegerPage *page)
{
  size_t n_before = self->ids.texts.length;

  tf_vector_sort (&page->traces, compare_traces, NULL);
  for (size_t i = 0; i < page->traces.length && !self->is_cut; i++)
    {
      const TfFetchedTrace *trace = &page->traces.items[i];
      TfText json = tf_text_from_bytes (trace->json);

      if (tf_names_find (&self->ids, tf_text (trace->id)) != TF_NONE)
        continue;
      self->is_cut = self->ids.texts.length == self->search.limit;
      if (self->is_cut)
        break;
      fputs (tf_names_add (&self->ids, tf_text (trace->id)) == 0 ? "{\"data\":[\n" : ",\n",
             self->output);
      fwrite (json.data, 1, json.length, self->output);
      self->longest = MAX (self->longest, trace->last_start - trace->start);
    }
  for (guint i = 0; i < page->complaints->len; i++)
    tf_names_add (&self->complaints, tf_text (page->complaints->pdata[i]));
  return self->ids.texts.length - n_before;
}

/* A store may rank a trace by any of its spans and find it by another, so pages overlap by the
 * length of two traces. Even a short page may have been cut by the server, so only an empty one is
 * the last. Returns whether there is a next. */
static bool
turn_page (Fetch *self, const TfJaegerPage *page, size_t n_new)
{
  int64_t oldest = page->traces.length > 0 ? tf_vector_last (&page->traces)->start : INT64_MAX;
  bool is_full = page->traces.length >= self->size && self->size < MAX_PAGE_SIZE;

  if (self->is_cut || self->search.trace != NULL || oldest == INT64_MAX ||
      (self->end > 0 && oldest > self->end))
    return false;

  if (n_new == 0 && !is_full)
    self->end = oldest - 1;
  else if (self->end == 0 || oldest + self->longest * 2 < self->end)
    self->end = oldest + self->longest * 2;
  if (is_full && n_new < page->traces.length / 2)
    self->size *= 2;
  return self->end >= MAX (self->search.start, 1);
}

static bool
fetch_pages (Fetch *self, GError **error)
{
  for (bool has_next = true; has_next;)
    {
      g_autoptr (GUri) uri = tf_jaeger_search_get_page (&self->search, self->search.start,
                                                        self->end, self->size);
      g_auto (TfJaegerPage) page = { 0 };
      bool is_whole = tf_jaeger_get_page (self->http, uri, &page, error);
      size_t n_new = write_page (self, &page);

      if (!is_whole)
        return false;
      has_next = turn_page (self, &page, n_new);
    }
  return true;
}

static bool
ask_for_service (const TfJaegerSearch *search, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) services = tf_jaeger_list_names (search, NULL, cancellable, error);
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
prepare (Fetch *self, const TfInput *input, const TfOptions *options, GCancellable *cancellable,
         GError **error)
{
  TfJaegerSearch *search = &self->search;

  if (!tf_jaeger_search_parse (search, input->address, error))
    return false;
  if (search->service == NULL)
    {
      search->service = g_strdup (tf_options_get (options, TF_OPTION_SERVICE));
      if (search->operation == NULL)
        search->operation = g_strdup (tf_options_get (options, TF_OPTION_OPERATION));
    }
  if (search->start == 0 && search->lookback > 0)
    search->start = MAX ((search->end > 0 ? search->end : g_get_real_time ()) - search->lookback,
                         1);

  self->end = search->end;
  self->size = MIN (search->limit, PAGE_SIZE - 1) + 1;
  return search->service != NULL || search->trace != NULL ||
         ask_for_service (search, cancellable, error);
}

static void
warn (const Fetch *self, const char *name, const GError *failure, TfWarnings *warnings)
{
  size_t count = self->ids.texts.length;

  for (size_t i = 0; i < self->complaints.texts.length; i++)
    tf_warnings_add (warnings, _ ("%s: Jaeger reports “%s”"), name,
                     self->complaints.texts.items[i].data);
  if (failure != NULL)
    tf_warnings_add (
        warnings,
        tf_ngettext ("%s: %s; only %zu trace came before that, which may bias percentiles",
                     "%s: %s; only %zu traces came before that, which may bias percentiles", count),
        name, failure->message, count);
  else if (self->is_cut)
    tf_warnings_add (
        warnings,
        tf_ngettext (
            "%s: the limit cut the result to the newest %zu trace, which may bias percentiles; raise it, or shorten the time range",
            "%s: the limit cut the result to the newest %zu traces, which may bias percentiles; raise it, or shorten the time range",
            count),
        name, count);
}

bool
tf_fetch (const TfInput *input, const TfOptions *options, FILE *output, TfProgress *progress,
          TfWarnings *warnings, GCancellable *cancellable, GError **error)
{
  Fetch self = { .output = output };
  g_autoptr (GError) failure = NULL;
  bool is_done;

  if (prepare (&self, input, options, cancellable, &failure))
    {
      self.http = tf_http_new (self.search.timeout, progress, cancellable);
      fetch_pages (&self, &failure);
      tf_http_free (self.http);
    }

  is_done = self.ids.texts.length > 0 &&
            !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  if (is_done)
    fputs ("\n]}\n", output);
  else if (failure == NULL)
    tf_fail (&failure, TF_ERROR_INPUT,
             _ ("no trace matches; check the service, the operation and the time range"));

  warn (&self, input->name, is_done ? failure : NULL, warnings);
  if (!is_done)
    g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s: ", input->name);
  tf_jaeger_search_clear (&self.search);
  tf_names_clear (&self.complaints);
  tf_names_clear (&self.ids);
  return is_done;
}

/* The bytes are those of a file without a name, so they need not fit into memory. */
static GBytes *
download (const TfInput *input, const TfOptions *options, TfProgress *progress,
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
      g_autoptr (GBytes) bytes = input->address != NULL
                                     ? download (input, options, progress, &own, cancellable, error)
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
