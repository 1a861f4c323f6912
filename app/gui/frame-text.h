/* The words for a frame, shared by the status line, the tooltip and screen readers. Each function
 * returns plain text for the caller to free. */

#pragma once

#include "query/view.h"

char *tf_frame_get_name (const TfView *view, uint32_t node);

/* The module, or else the source file; empty if neither is known. */
char *tf_frame_get_origin (const TfView *view, uint32_t node);

/* The total and self weights, with @separator between them. */
char *tf_frame_describe_weights (const TfView *view, uint32_t node, const char *separator);
