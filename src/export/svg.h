/* The parts of an SVG picture that a web page can hold too. */

#pragma once

#include "export/export.h"

/* Writes the svg element, without its script. */
void tf_svg_write_element (FILE *output, TfView *view, const TfExportSettings *settings);

/* What makes that zoom and search. It must run after the element. A NUL follows it. */
GBytes *tf_svg_get_script (void);
