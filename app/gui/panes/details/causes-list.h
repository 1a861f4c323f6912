/* How side B differs from A: the verdict, the frames that make the gap, and the attributes. It
 * follows the sides as they are dragged. */

#pragma once

#include "gui/model/investigation.h"

#include <adwaita.h>

#define TF_TYPE_CAUSES_LIST (tf_causes_list_get_type ())
G_DECLARE_FINAL_TYPE (TfCausesList, tf_causes_list, TF, CAUSES_LIST, GtkBox)

/* Call it once. */
void tf_causes_list_set_investigation (TfCausesList *self, TfInvestigation *investigation);
