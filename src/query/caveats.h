/* What someone who reads a view has to know about it. */

#pragma once

#include "query/view.h"

/* Fills in the warnings and the notes of @view. */
void tf_view_add_caveats (TfView *view);
