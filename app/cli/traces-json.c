#include "traces-json.h"

#include "requests/operations.h"

#include <math.h>

#define SHARE_DECIMALS 3

void
tf_json_add_operation (cJSON *object, const TfFunction *name)
{
  cJSON_AddStringToObject (object, "service", name->module.data);
  cJSON_AddStringToObject (object, "operation", tf_function_get_operation (name));
}

void
tf_json_add_endpoints (cJSON *object, const TfEndpointList *endpoints)
{
  cJSON *array = cJSON_AddArrayToObject (object, "endpoints");

  for (size_t i = 0; i < endpoints->length; i++)
    {
      const TfEndpointSummary *endpoint = &endpoints->items[i];
      cJSON *item = tf_json_append_object (array);

      tf_json_add_operation (item, endpoint->name);
      cJSON_AddNumberToObject (item, "count", (double) endpoint->n_requests);
      cJSON_AddNumberToObject (item, "errors", (double) endpoint->n_errors);
      cJSON_AddNumberToObject (item, "p50", (double) endpoint->p50);
      cJSON_AddNumberToObject (item, "p99", (double) endpoint->p99);
    }
}

void
tf_json_add_attributes (cJSON *object, const TfTellingAttributes *attributes)
{
  cJSON *array = cJSON_AddArrayToObject (object, "attributes");

  for (size_t i = 0; i < attributes->length; i++)
    {
      const TfTellingAttribute *attribute = &attributes->items[i];
      cJSON *item = tf_json_append_object (array);

      cJSON_AddStringToObject (item, "key", attribute->key);
      if (attribute->kind == TF_TEST_VALUE)
        cJSON_AddStringToObject (item, "value", attribute->value);
      else
        cJSON_AddNumberToObject (item, attribute->kind == TF_TEST_ABOVE ? "above" : "below",
                                 attribute->bound);
      tf_json_add_rounded (item, "base", attribute->base_share, SHARE_DECIMALS);
      tf_json_add_rounded (item, "other", attribute->other_share, SHARE_DECIMALS);
    }
}

void
tf_json_add_rounded (cJSON *object, const char *key, double number, int decimals)
{
  cJSON_AddNumberToObject (object, key, round (number * pow (10, decimals)) / pow (10, decimals));
}
