#include "import/formats/perf/tasks.h"

#include "import/formats/perf/naming.h"

static TfTask *
get_task (TfTasks *tasks, int32_t id)
{
  uint32_t index = tf_keys_add (&tasks->ids, (uint32_t) id);

  if (index == tasks->list.length)
    tf_vector_push (&tasks->list,
                    (TfTask){ .name = id == 0 ? "swapper" : NULL, .thread = TF_NONE });
  return &tasks->list.items[index];
}

void
tf_tasks_rename (TfTasks *tasks, int32_t id, TfText name)
{
  get_task (tasks, id)->name = tf_names_intern (&tasks->names, name);
}

void
tf_tasks_start_thread (TfTasks *tasks, int32_t id, int32_t parent_id)
{
  const char *name = get_task (tasks, parent_id)->name;

  get_task (tasks, id)->name = name;
}

void
tf_tasks_start_process (TfTasks *tasks, int32_t id, int32_t parent_id, bool inherits)
{
  TfAddressSpace *space = inherits ? tf_address_space_fork (*tf_tasks_get_space (tasks, parent_id))
                                   : NULL;
  TfTask *task = get_task (tasks, id);

  g_clear_pointer (&task->space, tf_address_space_unref);
  task->space = space;
}

TfAddressSpace **
tf_tasks_get_space (TfTasks *tasks, int32_t process_id)
{
  TfTask *task = get_task (tasks, process_id);

  if (task->space == NULL)
    task->space = tf_address_space_new ();
  return &task->space;
}

uint32_t
tf_tasks_get_thread (TfTasks *tasks, int32_t process_id, int32_t id, bool borrows_name,
                     TfRecording *recording)
{
  const char *process_name = get_task (tasks, process_id)->name;
  TfTask *task = get_task (tasks, id);
  const char *name = task->name == NULL && borrows_name ? process_name : task->name;

  if (task->thread == TF_NONE || task->listed_name != name ||
      task->listed_process_name != process_name || task->listed_process_id != process_id)
    {
      g_autofree char *number = g_strdup_printf (":%d", id);
      TfText shown = tf_text (name != NULL ? name : number);

      task->thread = tf_perf_add_thread (recording, id, shown, process_id,
                                         process_name != NULL ? tf_text (process_name) : shown);
      task->listed_name = name;
      task->listed_process_name = process_name;
      task->listed_process_id = process_id;
    }
  return task->thread;
}

void
tf_tasks_clear (TfTasks *tasks)
{
  for (size_t i = 0; i < tasks->list.length; i++)
    g_clear_pointer (&tasks->list.items[i].space, tf_address_space_unref);
  tf_vector_clear (&tasks->list);
  tf_keys_clear (&tasks->ids);
  tf_names_clear (&tasks->names);
}
