/* What Tailfire needs of a kind of trace store. Each is a file of its own. */

#pragma once

#include "remote/connection.h"
#include "remote/download.h"

typedef struct {
  const char *name;

  /* Asks for what only this kind has at @probe_path, and judges the answer. Jaeger has none, since
   * it is tried first. Its functions fail with TF_ERROR_OTHER_API if the server is not it. */
  const char *probe_path;
  bool (*recognize) (TfText answer);

  /* Fills @download with what the search finds. After a failure, that has what came before. */
  bool (*search) (TfConnection *connection, TfDownload *download, GError **error);
  bool (*get_trace) (TfConnection *connection, const char *id, TfTracePage *page, GError **error);

  /* Adds the services, or with a @service, its operations. */
  bool (*list_names) (TfConnection *connection, const char *service, TfNames *names,
                      GError **error);
} TfStoreApi;

extern const TfStoreApi tf_jaeger_api;
extern const TfStoreApi tf_tempo_api;
extern const TfStoreApi tf_zipkin_api;

/* Adds the names in @list, each of which is a text, or an object that has one under @key. */
static inline void
tf_collect_names (TfNames *names, const cJSON *list, const char *key)
{
  tf_json_foreach (item, list)
    {
      TfText name = cJSON_IsString (item) ? tf_text (item->valuestring)
                                          : tf_json_get_text (item, key);

      if (name.length > 0)
        tf_names_add (names, name);
    }
}
