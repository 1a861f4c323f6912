/* Shortens a frame's name so that the function's own name is the last thing to go. */

#pragma once

#include "base/text.h"

/* Replaces the content of @compact with @name, its template arguments collapsed and its length
 * bounded. Returns the part of @compact that is the function's own name: `push_back` in
 * `std::vector<…>::push_back(int&&)`. */
TfText tf_name_shorten (GString *compact, TfText name);

/* Returns @name without what a compiler or a linker has appended: `.isra.0`, `@@GLIBC_2.34`. */
TfText tf_name_drop_suffix (TfText name);
