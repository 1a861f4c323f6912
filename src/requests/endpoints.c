#include "requests/endpoints.h"

#include "requests/call-patterns.h"
#include "requests/merge-ids.h"
#include "requests/operations.h"
#include "requests/route.h"

/* Requests that are sure to be of one endpoint: they have the same root, route and calls. */
typedef struct {
  uint32_t root;         /* its merged name */
  TfCallPattern pattern; /* has no names if the root or the route is telling */
} Variant;

struct TfEndpointFinder {
  const TfTraceSet *traces;
  TfRouteReader route_readers[TF_MAX_TRACE_INPUTS];

  GHashTable *variant_of_key; /* from GBytes to an index */
  TF_VECTOR (Variant) variants;
  TfUsedNames routes; /* for each variant: what its route adds to its root's name */
  TfNames texts;
  TfIds variant_of_request;
  TfIds key; /* of the request at hand */
};

/* A variant's key has the index of its input, its root and its route, and then its calls. */
#define KEY_HEAD_LENGTH (2 + TF_N_ROUTE_FIELDS)

static const char *
get_operation (const TfTraceSet *traces, uint32_t name)
{
  return tf_function_get_operation (tf_functions_get (&traces->names, name));
}

static bool
names_a_path (const char *operation)
{
  return (operation[0] == '/' || strstr (operation, " /") != NULL) &&
         !g_str_has_suffix (operation, "*");
}

/* Drops what the root's name says already, and the path if there is a template for it. */
static TfRoute
trim_route (TfRoute route, const char *operation)
{
  if (names_a_path (operation))
    route.attributes[TF_ROUTE_TEMPLATE] = TF_NONE;
  if (names_a_path (operation) || route.attributes[TF_ROUTE_TEMPLATE] != TF_NONE)
    route.attributes[TF_ROUTE_PATH] = TF_NONE;
  return route;
}

static bool
is_empty (TfRoute route)
{
  for (TfRouteField field = 0; field < TF_N_ROUTE_FIELDS; field++)
    if (route.attributes[field] != TF_NONE)
      return false;
  return true;
}

static bool
is_telling (TfRoute route, const char *operation)
{
  return names_a_path (operation) || route.attributes[TF_ROUTE_TEMPLATE] != TF_NONE ||
         route.attributes[TF_ROUTE_PATH] != TF_NONE || route.attributes[TF_ROUTE_CALL] != TF_NONE;
}

static const char *
spell_route (TfEndpointFinder *finder, const TfRouteReader *reader, TfRoute route,
             const char *operation)
{
  g_autoptr (GString) words = g_string_new (NULL);

  for (TfRouteField field = 0; field < TF_N_ROUTE_FIELDS; field++)
    {
      TfText word = tf_route_reader_get (reader, route, field);

      if (word.length == 0 || tf_text_find (tf_text (operation), word) != NULL ||
          tf_text_has_suffix ((TfText){ words->str, words->len }, word))
        continue;
      if (words->len > 0)
        g_string_append_c (words, ' ');
      g_string_append_len (words, word.data, (gssize) word.length);
    }
  return tf_names_intern (&finder->texts, (TfText){ words->str, words->len });
}

static int
compare_ids (const void *a, const void *b, void *data)
{
  return TF_COMPARE (*(const uint32_t *) a, *(const uint32_t *) b);
}

static void
append_calls (TfIds *key, const TfTraceInput *input, const TfSpanTree *tree, uint32_t root)
{
  size_t end = KEY_HEAD_LENGTH;

  for (uint32_t node = root; (node = tf_span_tree_step (tree, node, root)) != TF_NONE;)
    tf_vector_push (key, tf_trace_input_get_name (input, tree->nodes.items[node].span));
  tf_sort (key->items + KEY_HEAD_LENGTH, key->length - KEY_HEAD_LENGTH, sizeof (uint32_t),
           compare_ids, NULL);
  for (size_t i = KEY_HEAD_LENGTH; i < key->length; i++)
    if (end == KEY_HEAD_LENGTH || key->items[i] != key->items[end - 1])
      key->items[end++] = key->items[i];
  key->length = end;
}

static uint32_t
add_variant (TfEndpointFinder *finder, uint32_t root, const char *route, bool has_calls)
{
  GBytes *key = g_bytes_new (finder->key.items, finder->key.length * sizeof (uint32_t));
  uint32_t index = (uint32_t) finder->variants.length;
  Variant variant = { .root = root, .pattern.telling_call = TF_NONE };

  if (has_calls)
    {
      variant.pattern.names = (const uint32_t *) g_bytes_get_data (key, NULL) + KEY_HEAD_LENGTH;
      variant.pattern.length = finder->key.length - KEY_HEAD_LENGTH;
    }
  g_hash_table_insert (finder->variant_of_key, key, GUINT_TO_POINTER (index));
  tf_vector_push (&finder->variants, variant);
  tf_vector_push (&finder->routes, (TfUsedName){ .text = route, .group = root });
  return index;
}

void
tf_endpoint_finder_add (TfEndpointFinder *finder, const TfTraceInput *input, const TfSpanTree *tree,
                        uint32_t root)
{
  const TfSpan *span = tree->nodes.items[root].span;
  uint32_t input_index = (uint32_t) (input - finder->traces->inputs);
  const TfRouteReader *reader = &finder->route_readers[input_index];
  uint32_t name = tf_trace_input_get_name (input, span);
  const char *operation = get_operation (finder->traces, name);
  TfRoute route = trim_route (tf_route_reader_read (reader, span), operation);
  bool needs_calls = !is_telling (route, operation);
  g_autoptr (GBytes) key = NULL;
  void *found;
  uint32_t variant;

  /* The ids of attributes differ between inputs. Merged names do not. */
  finder->key.length = 0;
  tf_vector_push (&finder->key, is_empty (route) ? 0 : input_index);
  tf_vector_push (&finder->key, name);
  for (TfRouteField field = 0; field < TF_N_ROUTE_FIELDS; field++)
    tf_vector_push (&finder->key, route.attributes[field]);
  if (needs_calls)
    append_calls (&finder->key, input, tree, root);

  key = g_bytes_new_static (finder->key.items, finder->key.length * sizeof (uint32_t));
  if (g_hash_table_lookup_extended (finder->variant_of_key, key, NULL, &found))
    variant = GPOINTER_TO_UINT (found);
  else
    variant = add_variant (finder, name, spell_route (finder, reader, route, operation),
                           needs_calls);

  finder->variants.items[variant].pattern.n_requests++;
  finder->variants.items[variant].pattern.n_in_base += input_index > 0;
  finder->routes.items[variant].n_uses++;
  tf_vector_push (&finder->variant_of_request, variant);
}

static int
compare_variants (const void *first, const void *second, void *data)
{
  const Variant *a = *(Variant *const *) first;
  const Variant *b = *(Variant *const *) second;

  if (a->root != b->root)
    return TF_COMPARE (a->root, b->root);
  return TF_COMPARE (b->pattern.n_requests, a->pattern.n_requests);
}

static void
group_by_calls (TfEndpointFinder *finder)
{
  TF_VECTOR (Variant *) order = { 0 };
  TF_VECTOR (TfCallPattern *) patterns = { 0 };

  for (size_t i = 0; i < finder->variants.length; i++)
    if (finder->variants.items[i].pattern.names != NULL)
      tf_vector_push (&order, &finder->variants.items[i]);
  tf_vector_sort (&order, compare_variants, NULL);

  for (size_t i = 0; i < order.length; i++)
    {
      tf_vector_push (&patterns, &order.items[i]->pattern);
      if (i + 1 == order.length || order.items[i + 1]->root != order.items[i]->root)
        {
          tf_call_patterns_group (patterns.items, patterns.length, finder->traces->n_inputs > 1);
          patterns.length = 0;
        }
    }
  tf_vector_clear (&order);
  tf_vector_clear (&patterns);
}

/* Returns whether each root has more than one route, for the caller to free. */
static bool *
mark_roots_with_routes (const TfEndpointFinder *finder)
{
  uint32_t n_names = tf_functions_get_count (&finder->traces->names);
  g_autofree const char **first_routes = g_new0 (const char *, n_names + 1);
  bool *has_routes = g_new0 (bool, n_names + 1);

  for (size_t i = 0; i < finder->routes.length; i++)
    {
      const TfUsedName *route = &finder->routes.items[i];

      if (route->text[0] == '\0')
        continue;
      if (first_routes[route->group] == NULL)
        first_routes[route->group] = route->text;
      has_routes[route->group] |= first_routes[route->group] != route->text;
    }
  return has_routes;
}

static uint32_t
name_endpoint (TfEndpoints *endpoints, const TfEndpointFinder *finder, size_t index,
               const bool *has_routes)
{
  const Variant *variant = &finder->variants.items[index];
  const TfFunction *root = tf_functions_get (&finder->traces->names, variant->root);
  const char *route = finder->routes.items[index].text;
  g_autoptr (GString) operation = g_string_new (tf_function_get_operation (root));

  if (route[0] == '/' && tf_operation_is_bare_method (operation->str))
    g_string_append_printf (operation, " %s", route);
  else if (route[0] != '\0' && has_routes[variant->root])
    g_string_append_printf (operation, " (%s)", route);
  if (variant->pattern.telling_call != TF_NONE)
    g_string_append_printf (operation, " (→ %s)",
                            get_operation (finder->traces, variant->pattern.telling_call));
  return tf_functions_add_operation (&endpoints->names, root->module.data, operation->str);
}

TfEndpoints
tf_endpoint_finder_finish (TfEndpointFinder *finder)
{
  g_autofree uint32_t *endpoint_of_variant = g_new (uint32_t, finder->variants.length + 1);
  g_autofree bool *has_routes = NULL;
  TfEndpoints endpoints = { 0 };

  tf_merge_ids (&finder->routes, &finder->texts);
  has_routes = mark_roots_with_routes (finder);
  group_by_calls (finder);
  for (size_t i = 0; i < finder->variants.length; i++)
    endpoint_of_variant[i] = name_endpoint (&endpoints, finder, i, has_routes);

  for (size_t i = 0; i < finder->variant_of_request.length; i++)
    tf_vector_push (&endpoints.of_request,
                    endpoint_of_variant[finder->variant_of_request.items[i]]);
  return endpoints;
}

/* GLib's own hash of bytes is slow, and has no seed. */
static guint
hash_key (const void *key)
{
  return (guint) tf_hash_text (0, tf_text_from_bytes ((GBytes *) key));
}

TfEndpointFinder *
tf_endpoint_finder_new (const TfTraceSet *traces)
{
  TfEndpointFinder *finder = g_new0 (TfEndpointFinder, 1);

  finder->traces = traces;
  finder->variant_of_key = g_hash_table_new_full (hash_key, g_bytes_equal,
                                                  (GDestroyNotify) g_bytes_unref, NULL);
  for (size_t i = 0; i < traces->n_inputs; i++)
    finder->route_readers[i] = tf_route_reader_new (&traces->inputs[i].recording->attributes);
  return finder;
}

void
tf_endpoint_finder_free (TfEndpointFinder *finder)
{
  for (size_t i = 0; i < TF_MAX_TRACE_INPUTS; i++)
    tf_route_reader_clear (&finder->route_readers[i]);
  g_hash_table_unref (finder->variant_of_key);
  tf_vector_clear (&finder->variants);
  tf_vector_clear (&finder->routes);
  tf_names_clear (&finder->texts);
  tf_ids_clear (&finder->variant_of_request);
  tf_ids_clear (&finder->key);
  g_free (finder);
}

bool
tf_endpoints_is_called (const TfEndpoints *endpoints, uint32_t endpoint, const char *text)
{
  const TfFunction *name = tf_functions_get (&endpoints->names, endpoint);

  return g_str_equal (name->name.data, text) ||
         g_str_equal (tf_function_get_operation (name), text);
}

void
tf_endpoints_clear (TfEndpoints *endpoints)
{
  tf_functions_clear (&endpoints->names);
  tf_ids_clear (&endpoints->of_request);
}
