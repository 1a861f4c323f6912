/* Finds an input format by its name or by content. The formats are listed in format-list.h, and no
 * reader includes this file. */

#pragma once

#include "import/reader.h"
#include "io/stream.h"

#define TF_FORMAT(name) extern const TfFormat tf_format_##name;
#include "import/format-list.h"
#undef TF_FORMAT

/* Returns the format called @name, or NULL. */
const TfFormat *tf_format_find (const char *name);

/* Returns the names of all formats, separated by commas, for the caller to free. */
char *tf_format_list_names (void);

/* Finds the format from the content of @stream, and consumes nothing but a title above JSON. If
 * @named is not NULL, only layouts of that name count. If a growing stream has too few bytes so
 * far, there is neither a format nor an error. */
const TfFormat *tf_format_detect (TfStream *stream, const TfFormat *named, GError **error);

/* What @text would be if it were a whole file, or NULL. */
const TfFormat *tf_format_guess (TfText text);
