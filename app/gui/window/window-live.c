/* The window's actions on what runs now: following, snapshots, recording and Jaeger. */

#include "gui/window/window-private.h"

#include "gui/dialogs/jaeger-dialog.h"
#include "gui/dialogs/record-dialog.h"
#include "io/output.h"
#include "options/values.h"

#include <fcntl.h>
#include <unistd.h>

static void
change_following (GSimpleAction *action, GVariant *state, void *data)
{
  tf_document_set_following (tf_window_get_document (data), g_variant_get_boolean (state));
}

static void
stop (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_set_following (tf_window_get_document (data), false);
}

static void
change_pause (GSimpleAction *action, GVariant *state, void *data)
{
  tf_document_set_paused (tf_window_get_document (data), g_variant_get_boolean (state));
}

static void
change_duration (GSimpleAction *action, GVariant *state, void *data)
{
  const char *seconds = g_variant_get_string (state, NULL);
  int64_t nanoseconds = 0;

  if (g_str_equal (seconds, "0") || tf_parse_seconds (seconds, &nanoseconds, NULL))
    tf_document_set_duration (tf_window_get_document (data), nanoseconds);
}

static char *
name_snapshot (TfDocument *document)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%T");

  /* Translators: the name of a snapshot, from that of a profile and the time of day. */
  return g_strdup_printf (_ ("%s at %s"), tf_document_get_title (document), time);
}

/* The new tab starts with the filters, but not with a base, which may be of this tab alone. */
static void
freeze (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfDocument *document = tf_window_get_document (data);
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (document));
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  g_autofree char *name = name_snapshot (document);

  if (tf_options_has (options, TF_OPTION_BASE_INPUT, NULL))
    tf_options_replace (options, NULL, TF_STAGE_COMPARISON);
  g_ptr_array_add (inputs, tf_input_new_for_bytes (name, nothing));
  tf_window_open (data, inputs, options,
                  (TfStart){ TF_LOOK_GRAPH, .frozen = tf_document_get_recording (document) });
}

static void
freeze_as_base (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfDocument *document = tf_window_get_document (data);
  g_autofree char *name = name_snapshot (document);

  tf_document_compare_with (document, (const char *const[]){ name, NULL },
                            tf_document_get_recording (document));
}

/* Returns the path of a new, empty file among the user's recordings. */
static char *
create_recording (const char *subject, const char *ending, GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "tailfire", "recordings",
                                              NULL);
  g_autofree char *name = g_strcanon (g_path_get_basename (subject),
                                      G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+", '-');
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (!tf_output_make_folder (folder, error))
    return NULL;
  for (int late = 0;; late++)
    {
      g_autoptr (GDateTime) moment = g_date_time_add_seconds (now, late);
      g_autofree char *time = g_date_time_format (moment, "%Y%m%d-%H%M%S");
      g_autofree char *path = g_strdup_printf ("%s/%.40s-%s%s", folder, name, time, ending);
      int fd = open (path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);

      if (fd >= 0 && close (fd) == 0)
        return g_steal_pointer (&path);
      if (errno != EEXIST)
        {
          tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot write %s: %s"), path, g_strerror (errno));
          return NULL;
        }
    }
}

static void
start_recording (GtkWindow *window, const TfRecordSettings *settings, const char *subject)
{
  TfWindow *self = TF_WINDOW (window);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = create_recording (subject, settings->is_jvm ? ".jfr" : ".perf.data",
                                            &error);

  if (path == NULL)
    {
      tf_window_show_failure (self, _ ("Could Not Record"), error);
      return;
    }
  tf_window_open_one (self, tf_input_new_for_path (path), (TfStart){ TF_N_LOOKS, .follows = true });
  tf_document_record (tf_window_get_document (self), settings);
}

static void
record (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_record_dialog_show (data, start_recording);
}

static void
open_jaeger (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_jaeger_dialog_show (data, NULL);
}

void
tf_window_init_live (TfWindow *self)
{
  static const GActionEntry actions[] = {
    { "follow", NULL, NULL, "false", change_following },
    { "stop", stop },
    { "pause", NULL, NULL, "false", change_pause },
    { "last", NULL, "s", "'0'", change_duration },
    { "snapshot", freeze },
    { "snapshot-as-base", freeze_as_base },
    { "record", record },
    { "open-jaeger", open_jaeger },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

void
tf_window_sync_live (TfWindow *self)
{
  TfDocument *document = tf_window_get_document (self);
  bool follows = document != NULL && tf_document_is_following (document);
  bool is_running = follows && !tf_document_is_stopping (document);
  bool has_data = follows && tf_document_get_recording (document) != NULL;
  uint64_t duration = follows ? (uint64_t) tf_document_get_duration (document) : 0;

  tf_window_enable_action (self, "follow", document != NULL && tf_document_can_follow (document));
  tf_window_enable_action (self, "stop", is_running);
  tf_window_enable_action (self, "pause", is_running);
  tf_window_enable_action (self, "last", is_running);
  tf_window_enable_action (self, "snapshot", has_data);
  tf_window_enable_action (self, "snapshot-as-base", has_data);

  tf_window_set_action_state (self, "follow", g_variant_new_boolean (follows));
  tf_window_set_action_state (self, "pause",
                              g_variant_new_boolean (follows && tf_document_is_paused (document)));
  tf_window_set_action_state (
      self, "last",
      g_variant_new_string (tf_fraction_format (duration, TF_NANOSECONDS_PER_SECOND, 9).text));
}
