/* Works around a fault of GTK's layout. A scrolled window asks for a new size when its content,
 * while it is being allocated, turns out to need a scrollbar. If the layout only passed through one
 * of its ancestors on the way, that one keeps the request, and the widgets above it forget it. It
 * is then not drawn until something else lays the window out. */

#pragma once

/* From now on, the layout is repeated whenever that may have happened. */
void tf_relayout_init (void);
