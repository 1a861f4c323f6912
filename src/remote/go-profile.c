#include "remote/go-profile.h"

#include "base/i18n.h"
#include "io/json-scan.h"
#include "options/values.h"
#include "remote/http.h"
#include "remote/trace-search.h"

#define GO_PATH "/debug/pprof"

/* For how long Go samples the processor unless it is told. */
#define USUAL_SECONDS 30
#define MAX_SECONDS 86400
#define TIMEOUT 30

/* What follows /debug/pprof/ in its path, which may be empty; or NULL if that is not there. */
static const char *
get_profile_name (GUri *uri)
{
  const char *found = uri != NULL ? g_strrstr (g_uri_get_path (uri), GO_PATH) : NULL;
  const char *rest = found != NULL ? found + strlen (GO_PATH) : NULL;

  if (rest == NULL || (rest[0] != '/' && rest[0] != '\0'))
    return NULL;
  return rest[0] == '/' ? rest + 1 : rest;
}

bool
tf_is_go_address (const char *address)
{
  g_autoptr (GUri) uri = tf_parse_address (address, NULL);

  return get_profile_name (uri) != NULL;
}

char *
tf_go_address_get_title (const char *address)
{
  g_autoptr (GUri) uri = tf_parse_address (address, NULL);
  g_autofree char *title = g_strdup_printf ("%s %s", g_uri_get_host (uri), get_profile_name (uri));

  return tf_text_repair (tf_text (title));
}

/* With seconds, even the heap's answer waits, since it is the change in that time. */
static bool
find_seconds (GUri *uri, uint32_t *seconds, GError **error)
{
  const char *query = g_uri_get_query (uri);
  g_autoptr (GHashTable) parameters = g_uri_parse_params (query != NULL ? query : "", -1, "&",
                                                          G_URI_PARAMS_WWW_FORM, NULL);
  const char *text = parameters != NULL ? g_hash_table_lookup (parameters, "seconds") : NULL;

  *seconds = g_str_equal (get_profile_name (uri), "profile") ? USUAL_SECONDS : 0;
  if (text != NULL && !tf_parse_count (text, seconds, error))
    {
      g_prefix_error (error, "seconds: ");
      return false;
    }
  *seconds = MIN (*seconds, MAX_SECONDS);
  return true;
}

static bool
check_name (const char *name, GError **error)
{
  static const char *const other_pages[] = { "", "cmdline", "symbol", "trace", NULL };

  if (g_strv_contains (other_pages, name))
    return tf_fail (
        error, TF_ERROR_USAGE,
        _ ("this page is no profile; end the address in /profile?seconds=10, /heap, /allocs, /goroutine, /mutex or /block"));
  return true;
}

bool
tf_fetch_go_profile (const char *address, FILE *output, TfProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (GUri) uri = tf_parse_address (address, NULL);
  g_autoptr (TfHttp) http = NULL;
  g_auto (TfHttpAnswer) answer = { 0 };
  uint32_t seconds;
  bool is_answered;
  TfText body;

  if (!check_name (get_profile_name (uri), error) || !find_seconds (uri, &seconds, error))
    return false;

  /* The credentials in the environment are more likely those of a store. */
  http = tf_http_new ((TfHttpSettings){
      .timeout = seconds + TIMEOUT,
      .accepted_type = "*/*",
      .trust = TF_TRUST_NAMED_HOST,
      .progress = progress,
      .cancellable = cancellable,
  });

  if (progress != NULL)
    {
      progress->wait_start = g_get_monotonic_time ();
      progress->wait_end = progress->wait_start + seconds * G_TIME_SPAN_SECOND;
    }
  is_answered = tf_http_get (http, uri, &answer, error);
  if (progress != NULL)
    progress->wait_end = 0;
  if (!is_answered)
    return false;

  body = tf_text_from_bytes (answer.body);
  if (body.length == 0 || tf_text_has_prefix (tf_json_skip_space (body), TF_TEXT ("<")))
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("the answer is no profile; the program has to import net/http/pprof"));
  fwrite (body.data, 1, body.length, output);
  return true;
}
