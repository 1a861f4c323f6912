#include "command.h"

#include "io/output.h"
#include "meter.h"
#include "remote/fetch.h"

static char *path;
static char *service;
static char *operation;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
    N_ ("Write this file, or with -, standard output"), N_ ("FILE") },
  { "service", 0, 0, G_OPTION_ARG_FILENAME, &service,
    N_ ("Get traces of this service, unless the address names one"), N_ ("NAME") },
  { "operation", 0, 0, G_OPTION_ARG_FILENAME, &operation, N_ ("Only those with this operation"),
    N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

static bool
fetch (const char *address, FILE *output, TfWarnings *warnings, GError **error)
{
  g_autoptr (TfInput) input = tf_input_new_for_argument (address, NULL, NULL);
  g_autoptr (TfOptions) options = tf_options_new ();
  TfProgress progress = { 0 };
  TfMeter *meter = tf_meter_start (&progress);
  bool is_done;

  if (service != NULL)
    tf_options_add_default (options, TF_OPTION_SERVICE, service);
  if (operation != NULL)
    tf_options_add_default (options, TF_OPTION_OPERATION, operation);
  is_done = tf_fetch (input, options, output, &progress, warnings, NULL, error);
  tf_meter_stop (meter);
  return is_done;
}

static bool
make (char **addresses, TfWarnings *warnings, GError **error)
{
  g_auto (TfOutput) output = { 0 };

  if (path == NULL)
    return tf_fail (error, TF_ERROR_USAGE, _ ("name a file with -o, or standard output with -o -"));
  if (g_strv_length (addresses) != 1 || !tf_is_address (addresses[0]))
    return tf_fail (error, TF_ERROR_USAGE, _ ("name one address, such as http://localhost:16686"));
  if (g_str_equal (path, "-"))
    return fetch (addresses[0], stdout, warnings, error);
  return tf_output_open (&output, path, error) &&
         fetch (addresses[0], output.stream, warnings, error) && tf_output_commit (&output, error);
}

const TfCommand tf_command_fetch = {
  .name = "fetch",
  .summary = N_ ("Save traces from Jaeger, Tempo or Zipkin, or a Go program’s profile"),
  .entries = entries,
  .operands = N_ ("ADDRESS"),
  .make = make,
};
