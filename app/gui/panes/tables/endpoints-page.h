/* The table of endpoints, with their counts, percentiles and errors. A row chooses its endpoint. */

#pragma once

#include "gui/model/investigation.h"

#include <adwaita.h>

#define TF_TYPE_ENDPOINTS_PAGE (tf_endpoints_page_get_type ())
G_DECLARE_FINAL_TYPE (TfEndpointsPage, tf_endpoints_page, TF, ENDPOINTS_PAGE, AdwBin)

/* Call it once. */
void tf_endpoints_page_set_investigation (TfEndpointsPage *self, TfInvestigation *investigation);

void tf_endpoints_page_set_filter (TfEndpointsPage *self, const char *filter);
