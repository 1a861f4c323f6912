/* Has a running JVM start a flight recording of its own name, and keeps dumping its latest chunks.
 * Those that are new are appended to the file, which so is whole at any time. */

#include "record/recorder.h"

#include "base/i18n.h"
#include "import/formats/jfr/header.h"
#include "import/formats/jfr/waits.h"
#include "io/host.h"
#include "io/output.h"
#include "io/sandbox.h"
#include "record/tool.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define USUAL_FREQUENCY 100
#define MILLISECONDS_PER_SECOND 1000
#define MAX_DUMP_SIZE ((size_t) 1 << 30)

/* Each dump starts jcmd and adds a chunk with 100 KB of tables, so they become rarer. */
#define MIN_INTERVAL G_TIME_SPAN_SECOND
#define MAX_INTERVAL (10 * G_TIME_SPAN_SECOND)
#define INTERVAL_DIVISOR 20

/* A dump also has to cover the time that jcmd takes to reach the JVM. */
#define SLACK_SECONDS 45

/* The stock settings would record the environment, and the command line of every process. */
#define SETTINGS                                                                            \
  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"                                            \
  "<configuration version=\"2.0\">\n"                                                       \
  "<event name=\"jdk.ExecutionSample\"><setting name=\"enabled\">true</setting>\n"          \
  "<setting name=\"period\">%u ms</setting></event>\n"                                      \
  "<event name=\"jdk.ObjectAllocationSample\"><setting name=\"enabled\">true</setting>\n"   \
  "<setting name=\"throttle\">150/s</setting><setting name=\"stackTrace\">true</setting>\n" \
  "</event>\n"                                                                              \
  "<event name=\"jdk.ActiveSetting\"><setting name=\"enabled\">true</setting></event>\n"    \
  "%s</configuration>\n"

#define WAIT_SETTINGS                                                                     \
  "<event name=\"%s\"><setting name=\"enabled\">true</setting>\n"                         \
  "<setting name=\"threshold\">%s</setting><setting name=\"stackTrace\">true</setting>\n" \
  "</event>\n"

#define SETTINGS_FILE "settings.jfc"
#define DUMP_FILE "dump.jfr"
#define LAST_FILE "last.jfr"

typedef struct {
  TfRecorder *recorder;
  char *jcmd;
  char *name;

  /* The folder that both share, as each of them sees it. */
  char *folder;
  char *its_folder;
  int tmp_fd; /* or -1 */

  uint64_t last_chunk; /* when the one that was appended last starts */
} Session;

static bool
fail_to_write (const char *path, GError **error)
{
  return tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), path, g_strerror (errno));
}

/* A JVM in a container, or in a service with a private /tmp, has to find the folder too. The way
 * there through /proc ends with the JVM, so it is held open. */
static bool
make_folder (Session *self, GError **error)
{
  g_autofree char *its_tmp = g_strdup_printf ("/proc/%u/root/tmp", self->recorder->target->id);

  self->tmp_fd = tf_sandbox_is_flatpak () ? -1 : open (its_tmp, O_PATH | O_DIRECTORY | O_CLOEXEC);
  self->folder = g_strdup_printf ("/proc/self/fd/%d/tailfire-XXXXXX", self->tmp_fd);
  if (self->tmp_fd >= 0 && g_mkdtemp (self->folder) != NULL)
    self->its_folder = g_strconcat ("/tmp", strrchr (self->folder, '/'), NULL);
  else
    {
      g_free (self->folder);
      self->folder = g_build_filename (g_get_user_cache_dir (), "tailfire-XXXXXX", NULL);
      if (!tf_output_make_folder (g_get_user_cache_dir (), error))
        return false;
      if (g_mkdtemp (self->folder) == NULL)
        return fail_to_write (self->folder, error);
      self->its_folder = g_strdup (self->folder);
    }
  self->name = g_path_get_basename (self->folder);
  return true;
}

static char *
make_wait_settings (bool records_waits)
{
  GString *settings = g_string_new (NULL);

  if (!records_waits)
    g_string_append_printf (settings, WAIT_SETTINGS, "jdk.JavaMonitorEnter", "10 ms");
  for (size_t i = 0; records_waits && tf_jfr_wait_events[i] != NULL; i++)
    g_string_append_printf (settings, WAIT_SETTINGS, tf_jfr_wait_events[i], "1 ms");
  if (records_waits)
    g_string_append_printf (settings, WAIT_SETTINGS, TF_JFR_COLLECTOR_PAUSE, "0 ms");
  return g_string_free (settings, FALSE);
}

static bool
write_settings (const Session *self, GError **error)
{
  uint32_t frequency = self->recorder->settings->frequency;
  g_autofree char *path = g_build_filename (self->folder, SETTINGS_FILE, NULL);
  uint32_t period = MAX (MILLISECONDS_PER_SECOND / (frequency > 0 ? frequency : USUAL_FREQUENCY),
                         1);
  g_autofree char *waits = make_wait_settings (self->recorder->settings->records_waits);
  g_autofree char *text = g_strdup_printf (SETTINGS, period, waits);
  uid_t owner = self->recorder->target->user;

  if (!g_file_set_contents (path, text, -1, error))
    return false;
  if (getuid () == owner)
    return true;
  if (lchown (path, owner, (gid_t) -1) != 0 || lchown (self->folder, owner, (gid_t) -1) != 0)
    return fail_to_write (path, error);
  return true;
}

static void
remove_file (const Session *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);

  g_unlink (path);
}

/* jcmd joins its arguments and the JVM splits them again, so a path needs quotes. */
static char *
make_path_option (const Session *self, const char *key, const char *name)
{
  return g_strdup_printf ("%s=\"%s/%s\"", key, self->its_folder, name);
}

/* jcmd exits with 0 even if the JVM refuses, so its answer must have @success in it. */
static bool
ask (const Session *self, const char *command, const char *const *options, const char *success,
     GError **error)
{
  g_autofree char *id = g_strdup_printf ("%u", self->recorder->target->id);
  g_autofree char *name = g_strconcat ("name=", self->name, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;
  g_autofree char *output = NULL;

  g_strv_builder_add_many (builder, self->jcmd, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                           id, command, name, NULL);
  g_strv_builder_addv (builder, (const char **) options);
  arguments = g_strv_builder_end (builder);
  output = tf_tool_run ((const char *const *) arguments, NULL, error);
  if (output == NULL)
    return false;
  if (strstr (output, success) == NULL)
    return tf_tool_fail ("jcmd", output, error);
  return true;
}

static bool
append_chunk (const Session *self, TfText chunk, GError **error)
{
  FILE *file = fopen (self->recorder->path, "ae");
  size_t n_written;

  if (file == NULL)
    return fail_to_write (self->recorder->path, error);
  n_written = fwrite (chunk.data, 1, chunk.length, file);
  if (fclose (file) != 0 || n_written < chunk.length)
    return fail_to_write (self->recorder->path, error);
  return true;
}

static bool
append_new_chunks (Session *self, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  g_autoptr (GBytes) dump = tf_read_regular (path, MAX_DUMP_SIZE);
  TfText rest = dump != NULL ? tf_text_from_bytes (dump) : TF_TEXT ("");

  g_unlink (path);
  while (tf_text_has_prefix (rest, TF_JFR_MAGIC))
    {
      uint64_t size = tf_jfr_get_header_number (rest, TF_JFR_AT_SIZE);
      uint64_t start = tf_jfr_get_header_number (rest, TF_JFR_AT_START);

      if (size < TF_JFR_HEADER_SIZE || size > rest.length)
        break;
      if (start > self->last_chunk && !append_chunk (self, (TfText){ rest.data, size }, error))
        return false;
      self->last_chunk = MAX (self->last_chunk, start);
      rest = tf_text_skip (rest, size);
    }
  return true;
}

/* An id that has passed to another program must not get jcmd's SIGQUIT. */
static bool
is_still_running (const Session *self)
{
  const TfProcess *target = self->recorder->target;
  g_auto (TfProcesses) processes = { 0 };
  const TfProcess *now = tf_processes_list (&processes, NULL)
                             ? tf_processes_find (&processes, target->id)
                             : NULL;

  return now != NULL && g_str_equal (now->command, target->command);
}

static bool
keep_dumping (Session *self, GError **error)
{
  TfRecorder *recorder = self->recorder;
  g_autofree char *file = make_path_option (self, "filename", DUMP_FILE);
  int64_t covered = recorder->start;

  while (tf_recorder_sleep (recorder, CLAMP ((covered - recorder->start) / INTERVAL_DIVISOR,
                                             MIN_INTERVAL, MAX_INTERVAL)) &&
         is_still_running (self))
    {
      int64_t now = g_get_monotonic_time ();
      g_autofree char *age = g_strdup_printf ("maxage=%" G_GINT64_FORMAT "s",
                                              (now - covered) / G_TIME_SPAN_SECOND + SLACK_SECONDS);

      /* What one dump misses, the next one has. */
      if (!ask (self, "JFR.dump", (const char *const[]){ file, age, NULL }, "Dumped recording",
                NULL))
        continue;
      if (!append_new_chunks (self, DUMP_FILE, error))
        return false;
      covered = now;
    }
  return true;
}

/* The JVM writes the last file when the recording is stopped, and when it exits. */
static bool
record (Session *self, GError **error)
{
  TfRecorder *recorder = self->recorder;
  g_autofree char *settings = make_path_option (self, "settings", SETTINGS_FILE);
  g_autofree char *file = make_path_option (self, "filename", LAST_FILE);
  g_autoptr (GError) cause = NULL;
  bool has_dumped;

  if (!ask (self, "JFR.start",
            (const char *const[]){ settings, file, "dumponexit=true", "maxage=10m", NULL },
            "Started recording", error))
    return false;
  recorder->start = g_get_monotonic_time ();
  has_dumped = keep_dumping (self, error);

  if (is_still_running (self) &&
      !ask (self, "JFR.stop", (const char *const[]){ NULL }, "Stopped recording", &cause) &&
      is_still_running (self))
    tf_warnings_add (
        &recorder->outcome->warnings,
        _ ("the JVM may still be recording (%s); stop it with: jcmd %u JFR.stop name=%s"),
        cause->message, recorder->target->id, self->name);

  if (!has_dumped || !append_new_chunks (self, LAST_FILE, error))
    return false;
  if (self->last_chunk == 0)
    return tf_fail (error, TF_ERROR_INPUT, _ ("the JVM ended before it had written anything"));
  return true;
}

static char *
find_jcmd (void)
{
  g_autofree char *on_path = g_find_program_in_path ("jcmd");
  g_autofree char *at_home = g_getenv ("JAVA_HOME") != NULL
                                 ? g_build_filename (g_getenv ("JAVA_HOME"), "bin", "jcmd", NULL)
                                 : NULL;

  if (on_path == NULL && at_home != NULL && g_file_test (at_home, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer (&at_home);
  return g_strdup ("jcmd");
}

bool
tf_record_with_jcmd (TfRecorder *recorder, GError **error)
{
  Session self = { .recorder = recorder };
  bool is_done;

  if (!tf_recorder_check_owner (recorder, error))
    return false;

  /* jcmd makes contact by sending SIGQUIT, which ends any program that is not a JVM. */
  if (!recorder->target->is_jvm)
    return tf_fail (error, TF_ERROR_INPUT, _ ("process %u (%s) is not a JVM; record it with --pid"),
                    recorder->target->id, recorder->target->name);

  self.jcmd = find_jcmd ();
  is_done = make_folder (&self, error) && write_settings (&self, error) && record (&self, error);

  remove_file (&self, SETTINGS_FILE);
  remove_file (&self, DUMP_FILE);
  remove_file (&self, LAST_FILE);
  g_rmdir (self.folder);
  if (self.tmp_fd >= 0)
    close (self.tmp_fd);
  g_free (self.its_folder);
  g_free (self.folder);
  g_free (self.name);
  g_free (self.jcmd);
  return is_done;
}
