/* The instructions at which the calls of a function start and end. A probe on each of them times
 * the calls, and unlike a return probe, it leaves the stack as it is. */

#pragma once

#include "base/error.h"
#include "symbols/elf-file.h"

typedef TF_VECTOR (uint64_t) TfOffsets;

/* Zeroed memory has none. */
typedef struct {
  TfElfFile *file;
  TfOffsets entries; /* in the file */
  TfOffsets returns;
  bool is_go;
  bool has_unfollowed_jump; /* a call may go on in code that is only known when it runs */
} TfProbeSites;

/* Leaves @sites without a file if the binary at @path has no such function. Fails if it has one
 * that cannot be probed safely. */
bool tf_probe_sites_find (TfProbeSites *sites, const char *path, const char *function,
                          GError **error);
void tf_probe_sites_clear (TfProbeSites *sites);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfProbeSites, tf_probe_sites_clear)
