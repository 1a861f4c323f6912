/* The threads and processes of the recorded machine, as they are at the record being replayed.
 * Zeroed memory has none. */

#pragma once

#include "model/recording.h"
#include "symbols/address-space.h"

typedef struct {
  const char *name;      /* or NULL */
  TfAddressSpace *space; /* only of a main thread; or NULL */

  /* Its entry in the recording, and for which names and process that holds. */
  uint32_t thread;
  const char *listed_name;
  const char *listed_process_name;
  int32_t listed_process_id;
} TfTask;

typedef struct {
  TfKeys ids;
  TF_VECTOR (TfTask) list;
  TfNames names;
} TfTasks;

void tf_tasks_rename (TfTasks *tasks, int32_t id, TfText name);

/* A thread starts with the name of its @parent_id. */
void tf_tasks_start_thread (TfTasks *tasks, int32_t id, int32_t parent_id);

/* With @inherits, it starts with the mappings of its parent. */
void tf_tasks_start_process (TfTasks *tasks, int32_t id, int32_t parent_id, bool inherits);

/* The kernel is the process -1. The pointer holds until the next call. */
TfAddressSpace **tf_tasks_get_space (TfTasks *tasks, int32_t process_id);

/* With @borrows_name, a thread without a name takes that of its process. */
uint32_t tf_tasks_get_thread (TfTasks *tasks, int32_t process_id, int32_t id, bool borrows_name,
                              TfRecording *recording);
void tf_tasks_clear (TfTasks *tasks);
