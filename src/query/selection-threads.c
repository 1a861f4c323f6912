/* Which threads --thread, --exclude-thread and --process keep. */

#include "query/selection-private.h"

#include "model/quantity.h"

#include <fnmatch.h>

/* The values of one option. The window may pass thousands of ids, so those are looked up. */
typedef struct {
  GHashTable *literals;
  GPtrArray *globs;
} Patterns;

static Patterns
patterns_new (const char *const *values)
{
  Patterns patterns = { g_hash_table_new (g_str_hash, g_str_equal), g_ptr_array_new () };

  for (const char *const *value = values; *value != NULL; value++)
    {
      g_hash_table_add (patterns.literals, (void *) *value);
      if (strpbrk (*value, "*?[\\") != NULL)
        g_ptr_array_add (patterns.globs, (void *) *value);
    }
  return patterns;
}

static void
patterns_clear (Patterns *patterns)
{
  g_hash_table_unref (patterns->literals);
  g_ptr_array_unref (patterns->globs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Patterns, patterns_clear)

static bool
patterns_match (const Patterns *patterns, const char *id, const char *name)
{
  if (id[0] == '\0' || g_hash_table_size (patterns->literals) == 0)
    return false;
  if (g_hash_table_contains (patterns->literals, id) ||
      g_hash_table_contains (patterns->literals, name))
    return true;
  for (guint i = 0; i < patterns->globs->len; i++)
    if (fnmatch (patterns->globs->pdata[i], name, 0) == 0)
      return true;
  return false;
}

static bool
patterns_match_thread (const Patterns *patterns, const TfThread *thread)
{
  g_autofree char *selector = tf_thread_get_selector (thread);

  return patterns_match (patterns, thread->id, thread->name) ||
         g_hash_table_contains (patterns->literals, selector);
}

char *
tf_thread_get_selector (const TfThread *thread)
{
  return thread->process_id[0] != '\0' ? g_strconcat (thread->process_id, "/", thread->id, NULL)
                                       : g_strdup (thread->id);
}

char *
tf_thread_get_label (const TfThread *thread)
{
  return g_strdup_printf ("%s (%s)", thread->name, thread->id);
}

void
tf_selection_choose_threads (TfSelection *selection, const TfRecording *recording,
                             const TfSelectionQuery *query)
{
  g_auto (Patterns) threads = patterns_new (query->threads);
  g_auto (Patterns) excluded = patterns_new (query->excluded_threads);
  g_auto (Patterns) processes = patterns_new (query->processes);

  selection->threads = g_new0 (TfThreadTotal, recording->threads.length + 1);
  for (size_t i = 0; i < recording->threads.length; i++)
    {
      const TfThread *thread = &recording->threads.items[i];

      selection->threads[i].is_kept =
          (query->threads[0] == NULL || patterns_match_thread (&threads, thread)) &&
          (query->processes[0] == NULL ||
           patterns_match (&processes, thread->process_id, thread->process_name)) &&
          !patterns_match_thread (&excluded, thread);
    }
}

/* The threads or processes that have samples in the chosen metric and time. */
static char *
list_threads (const TfSelection *selection, const TfRecording *recording, bool lists_processes)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);

  for (size_t i = 0; i < recording->threads.length; i++)
    {
      const TfThread *thread = &recording->threads.items[i];
      const TfThread process = { .id = thread->process_id, .name = thread->process_name };
      const TfThread *listed = lists_processes ? &process : thread;

      if (selection->threads[i].n_samples > 0 && listed->id[0] != '\0')
        g_ptr_array_add (labels, tf_thread_get_label (listed));
    }
  return labels->len > 0 ? tf_format_list (labels) : NULL;
}

char *
tf_selection_explain_empty_threads (const TfSelection *selection, const TfRecording *recording,
                                    const TfSelectionQuery *query)
{
  bool by_process = query->processes[0] != NULL && query->threads[0] == NULL;
  g_autofree char *list = list_threads (selection, recording, by_process);
  g_autofree char *culprits = tf_options_quote (query->options, TF_OPTION_THREAD,
                                                TF_OPTION_PROCESS);

  if (list == NULL)
    /* Translators: %s lists options of the command line. */
    return g_strdup_printf (by_process ? _ ("%s: the input has no processes")
                                       : _ ("%s: the input has no threads"),
                            culprits);
  return g_strdup_printf (by_process ? _ ("%s: no sample is left; the processes are %s")
                                     : _ ("%s: no sample is left; the threads are %s"),
                          culprits, list);
}
