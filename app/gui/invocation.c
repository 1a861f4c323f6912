#include "gui/invocation.h"

/* What is received is followed, so --last needs no --follow. */
static bool
prepare_receiving (TfInvocation *invocation, const char *port, GError **error)
{
  if (!invocation->receives && (port != NULL || invocation->address != NULL))
    return tf_fail (error, TF_ERROR_USAGE, _ ("--port and --listen need --receive"));
  invocation->following.follows |= invocation->receives;
  return tf_listen_settings_parse (&invocation->listening, invocation->address, port, error);
}

TfInvocation *
tf_invocation_parse (char **arguments, GError **error)
{
  g_autoptr (TfInvocation) invocation = g_new0 (TfInvocation, 1);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) copy = g_strdupv (arguments);
  g_autofree char *example = NULL;
  g_autofree char *view = NULL;
  g_autofree char *port = NULL;
  gboolean wants_version = FALSE;
  gboolean wants_help = FALSE;
  const GOptionEntry entries[] = {
    { "example", 0, 0, G_OPTION_ARG_STRING, &example, N_ ("Open a built-in example"), N_ ("NAME") },
    { "view", 0, 0, G_OPTION_ARG_STRING, &view, N_ ("Start in this view"),
      "graph|compare|callers|timeline" },
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &invocation->function,
      N_ ("Start with the callers of this function"), N_ ("NAME") },
    { "receive", 0, 0, G_OPTION_ARG_NONE, &invocation->receives,
      N_ ("Listen for OpenTelemetry’s traces") },
    { "port", 0, 0, G_OPTION_ARG_STRING, &port,
      N_ ("Listen on this port, or with 0, on a free one (default: 4318)"), "N" },
    { "listen", 0, 0, G_OPTION_ARG_STRING, &invocation->address,
      N_ ("Listen on this address, and not only to this machine"), N_ ("ADDRESS") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &wants_version, N_ ("Print the version") },
    { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, N_ ("Show this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->inputs, NULL,
      N_ ("[INPUT…]") },
    G_OPTION_ENTRY_NULL,
  };

  invocation->options = tf_options_new ();
  g_option_context_set_summary (context, _ ("Show profiles as flame graphs"));
  g_option_context_set_description (
      context,
      _ ("An INPUT is a file, a folder, - for standard input, or the address of Jaeger, Tempo, Zipkin or a Go program’s /debug/pprof/profile."));
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  tf_follow_options_add_to_context (&invocation->following, context);
  tf_options_add_to_context (invocation->options, context);

  if (!g_option_context_parse_strv (context, &copy, error) ||
      !prepare_receiving (invocation, port, error) ||
      !tf_follow_options_finish (&invocation->following, &invocation->duration, error))
    return NULL;
  if (example != NULL && (invocation->example = tf_example_find (example, error)) == NULL)
    return NULL;

  if (view != NULL && !tf_view_kind_parse (view, &invocation->view_kind, error))
    {
      g_prefix_error (error, "--view: ");
      return NULL;
    }

  if (invocation->function != NULL && view == NULL)
    invocation->view_kind = TF_VIEW_KIND_CALLERS;
  else if (invocation->example != NULL && view == NULL)
    invocation->view_kind = tf_example_get_view_kind (invocation->example);

  if (wants_help)
    invocation->reply = g_option_context_get_help (context, FALSE, NULL);
  else if (wants_version)
    invocation->reply = g_strdup ("tailfire " TF_VERSION "\n");
  return g_steal_pointer (&invocation);
}

void
tf_invocation_free (TfInvocation *invocation)
{
  tf_options_free (invocation->options);
  g_strfreev (invocation->inputs);
  g_free (invocation->function);
  g_free (invocation->address);
  g_free (invocation->reply);
  g_free (invocation);
}
