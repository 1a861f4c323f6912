#include "record/processes.h"

#include "base/index.h"
#include "record/tool.h"

/* A name may hold spaces, so its column has a fixed width. */
#define NAME_WIDTH 32

static const char columns[] = "pid=,ppid=,uid=,vsz=,pcpu=,comm:" G_STRINGIFY (NAME_WIDTH) "=,args=";

static uint64_t
take_number (TfText *line)
{
  return g_ascii_strtoull (tf_text_take_word (line).data, NULL, 10);
}

static void
add_process (TfProcesses *processes, const char *text)
{
  TfText line = tf_text (text);
  TfProcess process = { .id = (uint32_t) take_number (&line) };
  const char *name_end;
  uint64_t size;

  process.parent = (uint32_t) take_number (&line);
  process.user = (uint32_t) take_number (&line);
  size = take_number (&line);
  process.load = g_ascii_strtod (tf_text_take_word (&line).data, NULL);
  line = tf_text_trim_start (line);
  if (process.id == 0 || size == 0 || line.length <= NAME_WIDTH)
    return;

  /* A name has at most 15 bytes, however wide it prints. */
  name_end = line.data + NAME_WIDTH - strlen ("        ");
  process.name = tf_text_repair (tf_text_trim (tf_text_between (line.data, name_end)));
  process.command = tf_text_repair (tf_text_trim (tf_text_between (name_end, tf_text_end (line))));
  if (!g_str_has_suffix (process.command, columns))
    tf_vector_push (processes, process);
  else
    {
      g_free (process.name);
      g_free (process.command);
    }
}

bool
tf_processes_list (TfProcesses *processes, GError **error)
{
  bool has_succeeded = false;
  g_autofree char *output = tf_tool_run ((const char *const[]){ "ps", "-e", "-ww", "-o", columns,
                                                                NULL },
                                         &has_succeeded, error);
  g_auto (GStrv) lines = NULL;

  if (output == NULL)
    return false;
  if (!has_succeeded)
    return tf_tool_fail ("ps", output, error);
  lines = g_strsplit (output, "\n", -1);
  for (size_t i = 0; lines[i] != NULL; i++)
    add_process (processes, lines[i]);
  return true;
}

/* A launcher can have any name, but all load the same library. */
void
tf_processes_find_jvms (TfProcesses *processes)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;
  g_autofree char *output = NULL;

  g_strv_builder_add_many (builder, "grep", "-lsF", "/libjvm.so", "/dev/null", NULL);
  for (size_t i = 0; i < processes->length; i++)
    {
      g_autofree char *path = g_strdup_printf ("/proc/%u/maps", processes->items[i].id);

      g_strv_builder_add (builder, path);
    }
  arguments = g_strv_builder_end (builder);
  output = tf_tool_run ((const char *const *) arguments, NULL, NULL);

  for (size_t i = 0; output != NULL && i < processes->length; i++)
    {
      g_autofree char *line = g_strdup_printf ("/proc/%u/maps\n", processes->items[i].id);

      processes->items[i].is_jvm = strstr (output, line) != NULL;
    }
}

const TfProcess *
tf_processes_find (const TfProcesses *processes, uint32_t id)
{
  for (size_t i = 0; i < processes->length; i++)
    if (processes->items[i].id == id)
      return &processes->items[i];
  return NULL;
}

void
tf_processes_add_descendants (const TfProcesses *processes, TfIds *ids)
{
  g_auto (TfKeys) known = { 0 };

  for (size_t i = 0; i < ids->length; i++)
    tf_keys_add (&known, ids->items[i]);
  for (size_t i = 0; i < ids->length; i++)
    for (const TfProcess *process = processes->items;
         process < processes->items + processes->length; process++)
      if (process->parent == ids->items[i] && tf_keys_find (&known, process->id) == TF_NONE)
        {
          tf_keys_add (&known, process->id);
          tf_vector_push (ids, process->id);
        }
}

void
tf_processes_signal (const uint32_t *ids, size_t count, const char *signal)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;

  g_strv_builder_add_many (builder, "kill", "-s", signal, NULL);
  for (size_t i = 0; i < count; i++)
    {
      g_autofree char *id = g_strdup_printf ("%u", ids[i]);

      g_strv_builder_add (builder, id);
    }
  arguments = g_strv_builder_end (builder);
  if (count > 0)
    g_free (tf_tool_run ((const char *const *) arguments, NULL, NULL));
}

void
tf_processes_clear (TfProcesses *processes)
{
  for (size_t i = 0; i < processes->length; i++)
    {
      g_free (processes->items[i].name);
      g_free (processes->items[i].command);
    }
  tf_vector_clear (processes);
}
