#include "requests/route.h"

static const struct {
  const char *key;
  TfRouteField field;
} conventions[] = {
  { "http.request.method", TF_ROUTE_METHOD },
  { "http.method", TF_ROUTE_METHOD },
  { "http.route", TF_ROUTE_TEMPLATE },
  { "url.template", TF_ROUTE_TEMPLATE },
  { "url.path", TF_ROUTE_PATH },
  { "url.full", TF_ROUTE_PATH },
  { "http.target", TF_ROUTE_PATH },
  { "http.url", TF_ROUTE_PATH },
  { "rpc.method", TF_ROUTE_CALL },
  { "grpc.method.name", TF_ROUTE_CALL },
  { "graphql.operation.name", TF_ROUTE_CALL },
};

TfRouteReader
tf_route_reader_new (const TfAttributes *attributes)
{
  size_t n_keys = attributes->keys.texts.length;
  TfRouteReader reader = { .attributes = attributes, .fields = g_malloc (n_keys + 1) };

  memset (reader.fields, TF_N_ROUTE_FIELDS, n_keys);
  for (size_t i = 0; i < G_N_ELEMENTS (conventions); i++)
    {
      uint32_t key = tf_names_find (&attributes->keys, tf_text (conventions[i].key));

      if (key != TF_NONE)
        reader.fields[key] = (uint8_t) conventions[i].field;
    }
  return reader;
}

TfRoute
tf_route_reader_read (const TfRouteReader *reader, const TfSpan *span)
{
  TfAttributeSet set = tf_attributes_get_set (reader->attributes, span->attributes);
  TfRoute route = { { TF_NONE, TF_NONE, TF_NONE, TF_NONE } };

  for (size_t i = set.length; i-- > 0;)
    {
      const TfAttribute *attribute = &reader->attributes->list.items[set.ids[i]];
      uint8_t field = reader->fields[attribute->key];

      if (field == TF_N_ROUTE_FIELDS || attribute->value.text.length == 0)
        continue;

      /* A template that ends in a wildcard, as a proxy's does, tells less than the path. */
      if (field != TF_ROUTE_TEMPLATE || !tf_text_has_suffix (attribute->value.text, TF_TEXT ("*")))
        route.attributes[field] = set.ids[i];
    }
  return route;
}

static TfText
get_path_of_url (const char *url)
{
  const char *scheme_end = url[0] != '/' ? strstr (url, "://") : NULL;

  if (scheme_end != NULL)
    {
      url = scheme_end + strlen ("://");
      url += strcspn (url, "/?#");
    }
  return strcspn (url, "?#") > 0 ? (TfText){ url, strcspn (url, "?#") } : TF_TEXT ("/");
}

TfText
tf_route_reader_get (const TfRouteReader *reader, TfRoute route, TfRouteField field)
{
  TfText text;

  if (route.attributes[field] == TF_NONE)
    return TF_TEXT ("");
  text = tf_attributes_get_value (reader->attributes, route.attributes[field])->text;
  return field == TF_ROUTE_PATH ? get_path_of_url (text.data) : text;
}

void
tf_route_reader_clear (TfRouteReader *reader)
{
  g_clear_pointer (&reader->fields, g_free);
}

bool
tf_operation_is_bare_method (const char *operation)
{
  static const char *const methods[] = { "GET",  "POST",    "PUT",  "PATCH", "DELETE",
                                         "HEAD", "OPTIONS", "HTTP", NULL };

  if (g_str_has_prefix (operation, "HTTP "))
    operation += strlen ("HTTP ");
  return g_strv_contains (methods, operation);
}
