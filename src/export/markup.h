/* Valid UTF-8, written so that it stays text in XML and in HTML, also in an attribute. */

#pragma once

#include "base/text.h"

#include <stdio.h>

void tf_markup_append_text (GString *markup, TfText text);
void tf_markup_write_text (FILE *output, TfText text);
