#include "query/path.h"

#include "query/strip-names.h"

/* Paths are resolved on the main loop, so the search for similar names is bounded. */
#define MAX_COMPARED 10000

typedef struct {
  const TfShape *shape;
  const TfChildren *children;
  const TfWeights *weights;
  size_t n_compared;
} Resolver;

static void
append_step (GString *steps, const TfFunction *function)
{
  g_string_append_len (steps, function->name.data, (gssize) function->name.length + 1);
  g_string_append_len (steps, function->module.data, (gssize) function->module.length + 1);
}

static TfText
get_steps (GBytes *path)
{
  TfText steps = TF_TEXT ("");

  if (path != NULL)
    steps.data = g_bytes_get_data (path, &steps.length);
  return steps;
}

static bool
take_step (TfText *steps, TfFunction *function)
{
  if (steps->length == 0)
    return false;
  function->name = tf_text (steps->data);
  function->module = tf_text (tf_text_end (function->name) + 1);
  *steps = tf_text_skip (*steps, function->name.length + function->module.length + 2);
  return true;
}

GBytes *
tf_path_new_for_function (const TfFunction *function)
{
  GString *steps = g_string_new (NULL);

  append_step (steps, function);
  return g_string_free_to_bytes (steps);
}

GStrv
tf_path_to_names (GBytes *path)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  TfFunction step;

  for (TfText steps = get_steps (path); take_step (&steps, &step);)
    g_strv_builder_add_many (names, step.name.data, step.module.data, NULL);
  return g_strv_builder_end (names);
}

GBytes *
tf_path_new_for_names (const char *const *names)
{
  GString *steps;

  if (names[0] == NULL || names[1] == NULL)
    return NULL;

  steps = g_string_new (NULL);
  for (size_t i = 0; names[i] != NULL && names[i + 1] != NULL; i += 2)
    append_step (steps,
                 &(TfFunction){ .name = tf_text (names[i]), .module = tf_text (names[i + 1]) });
  return g_string_free_to_bytes (steps);
}

uint32_t
tf_path_find_function (GBytes *path, const TfFunctions *functions)
{
  TfText steps = get_steps (path);
  TfFunction step = { .name = TF_TEXT (""), .module = TF_TEXT ("") };
  uint32_t id;

  take_step (&steps, &step);
  id = tf_functions_find (functions, step.name, step.module);
  for (uint32_t i = 0; i < tf_functions_get_count (functions) && id == TF_NONE; i++)
    if (tf_text_equal (tf_functions_get (functions, i)->name, step.name))
      id = i;
  return id;
}

TfIds
tf_path_find_functions (GBytes *path, const TfFunctions *functions)
{
  TfIds ids = { 0 };
  TfFunction step;

  for (TfText steps = get_steps (path); take_step (&steps, &step);)
    tf_vector_push (&ids, tf_functions_find (functions, step.name, step.module));
  return ids;
}

GBytes *
tf_path_new (const TfShape *shape, uint32_t node)
{
  g_auto (TfIds) nodes = { 0 };
  GString *steps;

  if (node == TF_ROOT)
    return NULL;

  nodes = tf_tree_get_path (shape->tree, node);
  steps = g_string_new (NULL);
  for (size_t i = 0; i < nodes.length; i++)
    append_step (steps, tf_shape_get_function (shape, nodes.items[i]));
  return g_string_free_to_bytes (steps);
}

/* Of the children of @parent that are @name but for template arguments, returns the heaviest. */
static uint32_t
find_similar (Resolver *resolver, uint32_t parent, TfText name)
{
  const TfChildren *children = resolver->children;
  g_autoptr (GString) wanted = g_string_new (NULL);
  g_autoptr (GString) found = g_string_new (NULL);
  uint32_t best = TF_NONE;
  int64_t most = 0;

  tf_strip_templates (wanted, name, "");
  for (uint32_t position = children->first[parent];
       position < children->first[parent + 1] && resolver->n_compared++ < MAX_COMPARED; position++)
    {
      uint32_t child = children->nodes[position];

      tf_strip_templates (found, tf_shape_get_function (resolver->shape, child)->name, "");
      if (resolver->weights->total[child] > most && g_string_equal (found, wanted))
        {
          best = child;
          most = resolver->weights->total[child];
        }
    }
  return best;
}

uint32_t
tf_path_resolve (GBytes *path, const TfShape *shape, const TfChildren *children,
                 const TfWeights *weights, bool *is_exact)
{
  Resolver resolver = { .shape = shape, .children = children, .weights = weights };
  uint32_t node = TF_ROOT;
  TfFunction step;

  *is_exact = true;
  for (TfText steps = get_steps (path); take_step (&steps, &step);)
    {
      uint32_t child = tf_tree_find_child (shape->tree, node,
                                           tf_functions_find (shape->functions, step.name,
                                                              step.module));

      if (child == TF_NONE)
        child = find_similar (&resolver, node, step.name);
      *is_exact = child != TF_NONE && weights->total[child] > 0;
      if (*is_exact)
        node = child;
    }
  return node;
}

bool
tf_path_equal (GBytes *a, GBytes *b)
{
  return a == b || (a != NULL && b != NULL && g_bytes_equal (a, b));
}

char *
tf_path_to_text (const TfShape *shape, uint32_t node, const char *separator)
{
  g_auto (TfIds) nodes = tf_tree_get_path (shape->tree, node);
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < nodes.length; i++)
    {
      g_string_append (text, i > 0 ? separator : "");
      g_string_append (text, tf_shape_get_function (shape, nodes.items[i])->name.data);
    }
  return g_string_free (text, FALSE);
}
