/* What `info` says of endpoints and attributes. */

#pragma once

#include "print.h"
#include "query/view.h"

void tf_info_add_traces_json (cJSON *json, const TfView *view);
void tf_info_print_traces (const TfView *view);
