/* tailfire-cli: the whole engine without a display. */

#include "command.h"

#include <locale.h>
#include <unistd.h>

/* Each command is a file of its own. */
extern const TfCommand tf_command_diagnose;
extern const TfCommand tf_command_diff;
extern const TfCommand tf_command_explain;
extern const TfCommand tf_command_export;
extern const TfCommand tf_command_fetch;
extern const TfCommand tf_command_fold;
extern const TfCommand tf_command_info;
extern const TfCommand tf_command_receive;
extern const TfCommand tf_command_record;
extern const TfCommand tf_command_report;
extern const TfCommand tf_command_templates;
extern const TfCommand tf_command_top;

static const TfCommand *const commands[] = {
  &tf_command_info,      &tf_command_top,     &tf_command_fold,   &tf_command_diff,
  &tf_command_diagnose,  &tf_command_explain, &tf_command_export, &tf_command_report,
  &tf_command_templates, &tf_command_record,  &tf_command_fetch,  &tf_command_receive,
};

static void
print_help (FILE *output)
{
  fprintf (output, "%s\n\n%s\n", _ ("Usage: tailfire-cli COMMAND [OPTION…] INPUT…"),
           _ ("Commands:"));
  for (size_t i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (output, "  %-10s %s\n", commands[i]->name, _ (commands[i]->summary));
  fprintf (
      output, "\n%s\n",
      _ ("“tailfire-cli COMMAND --help” lists a command’s options; “--version” prints the version."));
}

/* The limits foresee most of what takes memory. GLib would abort on the rest. */
static void
on_fatal_error (const char *domain, GLogLevelFlags level, const char *message, void *data)
{
  if (strstr (message, "failed to allocate") == NULL)
    {
      g_log_default_handler (domain, level, message, data);
      return;
    }
  fprintf (stderr, "tailfire-cli: %s\n",
           _ ("too large for this machine’s memory, or for the limit set on it"));
  _exit (TF_EXIT_UNUSABLE);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  tf_i18n_init ();
  setlocale (LC_NUMERIC, "C");
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);

  if (argc < 2)
    {
      print_help (stderr);
      return TF_EXIT_WRONG_CALL;
    }
  if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, argv[1]))
    {
      print_help (stdout);
      return TF_EXIT_DONE;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      puts ("tailfire-cli " TF_VERSION);
      return TF_EXIT_DONE;
    }

  for (size_t i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i]->name))
      return (int) tf_command_execute (commands[i], argv + 1);

  if (g_file_test (argv[1], G_FILE_TEST_EXISTS))
    tf_fail (&error, TF_ERROR_USAGE,
             _ ("“%s” is not a command; put one before the file, such as “top” or “diagnose”"),
             argv[1]);
  else
    tf_fail (&error, TF_ERROR_USAGE, _ ("“%s” is not a command"), argv[1]);
  return (int) tf_command_fail (error, NULL);
}
