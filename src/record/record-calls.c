#include "record/record-calls.h"

#include "base/decimal.h"
#include "base/i18n.h"
#include "base/shell.h"
#include "record/tool.h"

#include <unistd.h>

static void
append_option (GString *command, const char *name, const char *value)
{
  tf_shell_append_word (command, name);
  tf_shell_append_word (command, value);
}

static char *
make_command (const TfRecordSettings *settings)
{
  GString *command = g_string_new ("sudo tailfire-cli record");

  append_option (command, "--calls", settings->timed_function);
  append_option (command, "-o",
                 settings->file_name != NULL ? settings->file_name : "calls.perf.data");
  if (settings->duration > 0)
    append_option (command, "--duration",
                   tf_fraction_format ((uint64_t) settings->duration, G_TIME_SPAN_SECOND, 6).text);
  if (settings->frequency > 0)
    g_string_append_printf (command, " --frequency %u", settings->frequency);
  if (settings->uses_frame_pointers)
    append_option (command, "--call-graph", "fp");

  if (settings->command == NULL)
    g_string_append_printf (command, " --pid %u", settings->process_id);
  else
    g_string_append (command, " --");
  for (size_t i = 0; settings->command != NULL && settings->command[i] != NULL; i++)
    tf_shell_append_word (command, settings->command[i]);
  return g_string_free (command, FALSE);
}

static bool
check_privilege (const TfRecordSettings *settings, GError **error)
{
  g_autofree char *command = make_command (settings);

  if (tf_probes_are_allowed ())
    return true;
  if (geteuid () == 0)
    return tf_fail (
        error, TF_ERROR_INPUT,
        /* Translators: %s is a command. */
        _ ("--calls: the kernel offers no probes here; outside a container, this makes them available: %s"),
        "mount -t tracefs nodev /sys/kernel/tracing");
  /* Translators: %s is a command. */
  return tf_fail (
      error, TF_ERROR_INPUT,
      _ ("only root may time calls; run this in a terminal, and open the file that it writes: %s"),
      command);
}

/* The files under map_files are the ones that are mapped, also in a container or after an update.
 */
static void
list_mapped_files (uint32_t process_id, GPtrArray *paths)
{
  g_autofree char *maps_path = g_strdup_printf ("/proc/%u/maps", process_id);
  g_autofree char *maps = NULL;
  TfLines lines = { .at_end = true };

  g_ptr_array_add (paths, g_strdup_printf ("/proc/%u/exe", process_id));
  if (!g_file_get_contents (maps_path, &maps, NULL, NULL))
    return;

  lines.rest = tf_text (maps);
  for (TfText line; tf_lines_next (&lines, &line);)
    {
      char *end;
      uint64_t from = g_ascii_strtoull (tf_text_take_word (&line).data, &end, 16);
      uint64_t to = g_ascii_strtoull (end + 1, NULL, 16);

      if (tf_text_contains (tf_text_take_word (&line), 'x') && tf_text_contains (line, '/'))
        g_ptr_array_add (paths, g_strdup_printf ("/proc/%u/map_files/%" G_GINT64_MODIFIER
                                                 "x-%" G_GINT64_MODIFIER "x",
                                                 process_id, from, to));
    }
}

/* ldd prints `NAME => PATH (ADDRESS)`. */
static void
list_linked_files (const char *program, GPtrArray *paths)
{
  char *path = g_find_program_in_path (program);
  g_autofree char *output = NULL;
  TfLines lines = { .at_end = true };

  if (path == NULL)
    return;
  g_ptr_array_add (paths, path);
  output = tf_tool_run ((const char *const[]){ "ldd", path, NULL }, NULL, NULL);

  lines.rest = tf_text (output != NULL ? output : "");
  for (TfText line; tf_lines_next (&lines, &line);)
    {
      const char *start = tf_text_find (line, TF_TEXT ("=> /"));
      const char *end = memrchr (line.data, ' ', line.length);

      if (start != NULL && end > start + strlen ("=> "))
        g_ptr_array_add (paths, g_strndup (start + strlen ("=> "),
                                           (size_t) (end - start) - strlen ("=> ")));
    }
}

static bool
find_sites (const TfRecordSettings *settings, TfProbeSites *sites, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (settings->command != NULL)
    {
      bool is_in_folder = settings->folder != NULL && strchr (settings->command[0], '/') != NULL;
      g_autofree char *program = is_in_folder ? g_canonicalize_filename (settings->command[0],
                                                                         settings->folder)
                                              : g_strdup (settings->command[0]);

      list_linked_files (program, paths);
    }
  else
    list_mapped_files (settings->process_id, paths);
  if (paths->len == 0)
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("could not run “%s”; check that it exists and is executable"),
                    settings->command[0]);

  for (guint i = 0; i < paths->len && sites->file == NULL; i++)
    if (!tf_probe_sites_find (sites, paths->pdata[i], settings->timed_function, error))
      return false;
  if (sites->file == NULL)
    return tf_fail (
        error, TF_ERROR_INPUT,
        _ ("--calls: neither the program nor its libraries have a function “%s”; name it as a flame graph does, and check that it is neither inlined nor stripped. If a script starts the program, record that with --pid"),
        settings->timed_function);
  return true;
}

TfProbes *
tf_recorder_set_probes (const TfRecorder *recorder, GError **error)
{
  g_auto (TfProbeSites) sites = { 0 };

  if (!check_privilege (recorder->settings, error) ||
      !find_sites (recorder->settings, &sites, error))
    return NULL;
  if (sites.has_unfollowed_jump)
    tf_warnings_add (
        &recorder->outcome->warnings,
        _ ("%s can end by jumping into a library or through a pointer; such a call is timed only up to that jump"),
        recorder->settings->timed_function);
  return tf_probes_new (&sites, error);
}
