/* What several commands say of request traces in JSON. */

#pragma once

#include "diagnosis/contrast.h"
#include "print.h"
#include "query/endpoint-list.h"

/* Gives @object the service and the operation in @name. */
void tf_json_add_operation (cJSON *object, const TfFunction *name);

/* These add an array called `endpoints` or `attributes`. */
void tf_json_add_endpoints (cJSON *object, const TfEndpointList *endpoints);
void tf_json_add_attributes (cJSON *object, const TfTellingAttributes *attributes);

/* Rounds @number, because further digits would only pretend to be exact. */
void tf_json_add_rounded (cJSON *object, const char *key, double number, int decimals);
