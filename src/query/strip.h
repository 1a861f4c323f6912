/* Removes template arguments from C++, Rust and Java names. */

#pragma once

#include "base/text.h"

/* Replaces the content of @stripped with @name, each balanced <…> replaced by @replacement. */
void tf_strip_templates (GString *stripped, TfText name, const char *replacement);
