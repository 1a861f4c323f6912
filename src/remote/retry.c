#include "remote/retry.h"

#include "base/i18n.h"
#include "model/quantity.h"

#define STATUS_TOO_MANY_REQUESTS 429
#define MAX_RETRIES 4
#define MAX_WAIT_SECONDS 120

static const char *
get_retry_after (SoupMessage *message)
{
  return soup_message_headers_get_one (soup_message_get_response_headers (message), "Retry-After");
}

bool
tf_retry_is_wanted (SoupMessage *message, unsigned n_retries)
{
  unsigned status = soup_message_get_status (message);

  return n_retries < MAX_RETRIES &&
         (status == STATUS_TOO_MANY_REQUESTS ||
          (SOUP_STATUS_IS_SERVER_ERROR (status) && get_retry_after (message) != NULL));
}

/* The header has either a number of seconds or a date. */
static int64_t
get_seconds (SoupMessage *message, unsigned n_retries)
{
  const char *header = get_retry_after (message);
  g_autoptr (GDateTime) date = NULL;
  gint64 seconds = 1 << n_retries;

  if (header == NULL || g_ascii_string_to_signed (header, 10, 0, INT64_MAX, &seconds, NULL))
    return seconds;
  date = soup_date_time_new_from_http_string (header);
  if (date == NULL)
    return seconds;
  return MAX (g_date_time_to_unix (date) - g_get_real_time () / G_TIME_SPAN_SECOND, 1);
}

bool
tf_retry_wait (SoupMessage *message, unsigned n_retries, GCancellable *cancellable, GError **error)
{
  int64_t seconds = get_seconds (message, n_retries);
  GPollFD cancellation;
  bool is_cancellable;

  if (seconds > MAX_WAIT_SECONDS)
    {
      g_autofree char *duration = tf_format_duration ((double) seconds * TF_NANOSECONDS_PER_SECOND);

      return tf_fail (error, TF_ERROR_INPUT,
                      _ ("the server is busy (status %u), and asks to wait for %s"),
                      soup_message_get_status (message), duration);
    }

  is_cancellable = g_cancellable_make_pollfd (cancellable, &cancellation);
  g_poll (&cancellation, is_cancellable ? 1 : 0, (int) seconds * 1000);
  if (is_cancellable)
    g_cancellable_release_fd (cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
