/* The processes of the host. They are asked of `ps`, because a Flatpak's /proc has only its own. */

#pragma once

#include "base/error.h"
#include "base/vector.h"

typedef struct {
  uint32_t id;
  uint32_t parent;
  uint32_t user;
  double load;   /* in percent of a core, over its life */
  char *name;    /* these two are clean UTF-8 */
  char *command; /* with its arguments */
  bool is_jvm;   /* set by tf_processes_find_jvms() */
} TfProcess;

typedef TF_VECTOR (TfProcess) TfProcesses;

/* Leaves out kernel threads and processes that have ended. */
bool tf_processes_list (TfProcesses *processes, GError **error);
void tf_processes_find_jvms (TfProcesses *processes);

/* Or NULL. */
const TfProcess *tf_processes_find (const TfProcesses *processes, uint32_t id);

/* Adds to @ids those of the children of any that it has, and of theirs. */
void tf_processes_add_descendants (const TfProcesses *processes, TfIds *ids);

/* @signal is a name such as "TERM". */
void tf_processes_signal (const uint32_t *ids, size_t count, const char *signal);

void tf_processes_clear (TfProcesses *processes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfProcesses, tf_processes_clear)
