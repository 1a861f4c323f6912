/* The verdict on some traces, and a card for each finding. */

#pragma once

#include "gui/model/investigation.h"

#include <adwaita.h>

#define TF_TYPE_FINDINGS_LIST (tf_findings_list_get_type ())
G_DECLARE_FINAL_TYPE (TfFindingsList, tf_findings_list, TF, FINDINGS_LIST, GtkBox)

/* Call it once. */
void tf_findings_list_set_investigation (TfFindingsList *self, TfInvestigation *investigation);
