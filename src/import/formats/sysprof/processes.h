/* What a Sysprof capture says about its processes, and the names of their addresses. Those are
 * known only at the end, since the symbols come last. */

#pragma once

#include "import/formats/perf/native.h"

typedef struct TfSysprofProcesses TfSysprofProcesses;

/* It borrows @reader. */
TfSysprofProcesses *tf_sysprof_processes_new (TfReader *reader);
void tf_sysprof_processes_free (TfSysprofProcesses *self);

void tf_sysprof_set_command (TfSysprofProcesses *self, int32_t process_id, TfText command);
void tf_sysprof_fork (TfSysprofProcesses *self, int32_t parent_id, int32_t child_id);
void tf_sysprof_map (TfSysprofProcesses *self, const TfPerfMapping *record);
void tf_sysprof_add_jit_name (TfSysprofProcesses *self, uint64_t address, TfText name);

/* Takes in a part of an embedded file. It ignores those that hold no symbols. */
void tf_sysprof_add_file_chunk (TfSysprofProcesses *self, TfText path, TfText data);

/* Call it once, after all of the above and before any of the below. */
void tf_sysprof_read_symbols (TfSysprofProcesses *self);

/* Returns the stack in which @caller makes @call, whose mapping is not set. */
uint32_t tf_sysprof_add_call (TfSysprofProcesses *self, uint32_t caller, int32_t process_id,
                              TfChainEntry call);

/* No thread has a name of its own, so each gets that of its process. */
uint32_t tf_sysprof_add_thread (TfSysprofProcesses *self, int32_t process_id, int32_t thread_id);

/* Warns of the symbols that were missed. */
void tf_sysprof_processes_finish (TfSysprofProcesses *self);
