/* Tells which modules of two inputs are the same code. Two builds or two machines have their
 * modules in different folders, while one program may well have two modules of one name. Neither
 * input is changed: the shape uses this map to give matching functions one frame.
 *
 * Two modules match if the first of these holds:
 *
 * 1. Their paths are equal.
 * 2. Their paths end alike, and no file of either input has two modules with that ending. The
 * longest ending wins.
 * 3. Their paths differ by the same move of a folder as those of two modules that match. */

#pragma once

#include "model/recording.h"

typedef struct {
  TfNames paths;
  TfIds matches; /* for each path, the one that stands for it and for all that match it */

  bool is_identity; /* no path matches any but itself */
  char *undecided; /* lists the names that both inputs have in folders that do not match; or NULL */
} TfModuleMap;

TfModuleMap *tf_module_map_new (const TfRecording *other, const TfRecording *base);
void tf_module_map_free (TfModuleMap *map);

/* Returns the path that stands for @module and for all that match it. */
TfText tf_module_map_get (const TfModuleMap *map, TfText module);
