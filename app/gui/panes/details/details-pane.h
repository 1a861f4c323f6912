/* The sidebar: findings and causes beside the graphs, and the selected span beside a waterfall. */

#pragma once

#include "gui/model/investigation.h"

#include <adwaita.h>

#define TF_TYPE_DETAILS_PANE (tf_details_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfDetailsPane, tf_details_pane, TF, DETAILS_PANE, AdwBin)

/* Call it once. */
void tf_details_pane_set_investigation (TfDetailsPane *self, TfInvestigation *investigation);

/* Whether it has anything to say of @scene. */
bool tf_details_pane_suits (const TfScene *scene);
