#include "print.h"

#include <stdio.h>

void
tf_json_add_number (cJSON *object, const char *key, TfNumberText number)
{
  cJSON_AddRawToObject (object, key, number.text);
}

cJSON *
tf_json_append_object (cJSON *array)
{
  cJSON *object = cJSON_CreateObject ();

  cJSON_AddItemToArray (array, object);
  return object;
}

void
tf_json_print (const cJSON *json)
{
  char *text = cJSON_PrintUnformatted (json);

  if (text == NULL)
    g_error ("Out of memory");
  puts (text);
  cJSON_free (text);
}
