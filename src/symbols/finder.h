/* Looks for the files that hold symbols. It never uses one with another build id, and never the
 * network. */

#pragma once

#include "symbols/elf-file.h"

/* Both are borrowed, and may be NULL. */
typedef struct {
  const char *sysroot;
  const char *const *folders;
} TfSymbolPaths;

/* The binary that was mapped from @path. With @is_replaced, a file at that path counts only if a
 * build id vouches for it. Sets @has_seen_other if only another build is there. */
TfElfFile *tf_find_binary (TfSymbolPaths paths, const char *path, TfBuildId id, bool is_replaced,
                           bool *has_seen_other);

/* The separate debug information of @binary, which was mapped from @path; or NULL. */
TfElfFile *tf_find_debug_file (TfSymbolPaths paths, const char *path, const TfElfFile *binary);

/* The copy in perf's cache that is called @name, such as "vdso"; for the caller to free. NULL
 * without an id. */
char *tf_find_in_cache (TfBuildId id, const char *name);

/* Reads the text at @path, or of that base name in a folder of symbols; or returns NULL. With
 * @is_local, this machine's own counts too. */
GBytes *tf_find_text (TfSymbolPaths paths, const char *path, bool is_local);
