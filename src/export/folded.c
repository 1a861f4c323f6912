#include "export/folded.h"

#include "export/export.h"
#include "export/stacks.h"
#include "query/children.h"

#define MAX_COLUMNS 2

/* The stacks as text. Functions that differ only in module are one here; without any such, the tree
 * and the weights are the shape's own. */
typedef struct {
  TfWeights *const *columns;
  size_t n_columns;
  TfNames names;
  const TfTree *tree;
  const TfText *texts; /* by key */
  const int64_t *self[MAX_COLUMNS];

  TfTree merged_tree;
  int64_t *merged_self[MAX_COLUMNS];
} Stacks;

/* A node's own line, or all the lines beneath it. `a.b` sorts between `a 1` and `a;b`, so the two
 * are placed apart. Either starts with the text of the parent, followed by @key. */
typedef struct {
  uint32_t node;
  bool is_line;
  size_t key; /* where it starts in the keys */
  size_t key_length;
  size_t prefix_length;
  size_t n_keys; /* how long the keys are with those of its siblings */
} Entry;

typedef struct {
  TF_VECTOR (Entry) entries; /* still to be written, the next one last */
  GString *keys;
  GString *text;
} Writer;

static uint32_t
add_name (Stacks *stacks, const TfFunction *function)
{
  g_autofree char *name = NULL;

  if (memchr (function->name.data, ';', function->name.length) == NULL)
    return tf_names_add_verbatim (&stacks->names, function->name);
  name = g_strdelimit (g_strdup (function->name.data), ";", ':');
  return tf_names_add (&stacks->names, tf_text (name));
}

static bool
has_weight (const Stacks *stacks, uint32_t node)
{
  return stacks->columns[0]->total[node] > 0 ||
         stacks->columns[stacks->n_columns - 1]->total[node] > 0;
}

static void
merge_by_text (Stacks *stacks, const TfTree *tree, const uint32_t *names)
{
  uint32_t n_nodes = tf_tree_get_size (tree);
  g_autofree uint32_t *merged = tf_new0_large (uint32_t, n_nodes);

  tf_tree_init (&stacks->merged_tree);
  stacks->tree = &stacks->merged_tree;
  for (size_t column = 0; column < stacks->n_columns; column++)
    stacks->self[column] = stacks->merged_self[column] = tf_new0_large (int64_t, n_nodes);

  for (uint32_t node = TF_ROOT + 1; node < n_nodes; node++)
    {
      if (!has_weight (stacks, node))
        continue;
      merged[node] = tf_tree_add_child (&stacks->merged_tree,
                                        merged[tf_tree_get_parent (tree, node)],
                                        names[tf_tree_get_key (tree, node)]);
      for (size_t column = 0; column < stacks->n_columns; column++)
        stacks->merged_self[column][merged[node]] += stacks->columns[column]->self[node];
    }
}

static void
fill_stacks (Stacks *stacks, const TfShape *shape)
{
  uint32_t n_functions = tf_functions_get_count (shape->functions);
  g_autofree uint32_t *names = tf_ids_new_unset (n_functions);

  for (uint32_t i = 0; i < n_functions; i++)
    names[i] = add_name (stacks, tf_functions_get (shape->functions, i));
  stacks->texts = stacks->names.texts.items;
  stacks->tree = shape->tree;
  for (size_t column = 0; column < stacks->n_columns; column++)
    stacks->self[column] = stacks->columns[column]->self;
  if (stacks->names.texts.length < n_functions)
    merge_by_text (stacks, shape->tree, names);
}

static bool
has_line (const Stacks *stacks, uint32_t node)
{
  return stacks->self[0][node] > 0 || stacks->self[stacks->n_columns - 1][node] > 0;
}

static void
append_name (GString *text, const Stacks *stacks, uint32_t node)
{
  tf_string_append_text (text, stacks->texts[tf_tree_get_key (stacks->tree, node)]);
}

static void
push_entry (Writer *writer, const Stacks *stacks, uint32_t node, bool is_line)
{
  Entry entry = {
    .node = node,
    .is_line = is_line,
    .key = writer->keys->len,
    .key_length = 0,
    .prefix_length = writer->text->len,
  };

  append_name (writer->keys, stacks, node);
  for (size_t column = 0; column < stacks->n_columns && is_line; column++)
    g_string_append (g_string_append_c (writer->keys, ' '),
                     tf_weights_format (stacks->columns[column], stacks->self[column][node]).text);
  g_string_append_c (writer->keys, is_line ? '\n' : ';');

  entry.key_length = writer->keys->len - entry.key;
  tf_vector_push (&writer->entries, entry);
}

static int
compare_descending (const void *first, const void *second, void *data)
{
  const Entry *a = first;
  const Entry *b = second;
  const char *keys = data;

  /* No key starts with another, as each ends in a character that no name has. */
  return memcmp (keys + b->key, keys + a->key, MIN (a->key_length, b->key_length));
}

static void
push_children (Writer *writer, const Stacks *stacks, const TfChildren *children, uint32_t parent)
{
  size_t start = writer->entries.length;

  /* Most frames have one callee, which leaves nothing to sort. */
  while (children->first[parent + 1] - children->first[parent] == 1 &&
         !has_line (stacks, children->nodes[children->first[parent]]))
    {
      parent = children->nodes[children->first[parent]];
      append_name (writer->text, stacks, parent);
      g_string_append_c (writer->text, ';');
    }

  for (uint32_t position = children->first[parent]; position < children->first[parent + 1];
       position++)
    {
      uint32_t node = children->nodes[position];

      if (has_line (stacks, node))
        push_entry (writer, stacks, node, true);
      if (children->first[node] < children->first[node + 1] &&
          (stacks->tree == &stacks->merged_tree || has_weight (stacks, node)))
        push_entry (writer, stacks, node, false);
    }
  for (size_t i = start; i < writer->entries.length; i++)
    writer->entries.items[i].n_keys = writer->keys->len;
  if (writer->entries.length > start)
    tf_sort (writer->entries.items + start, writer->entries.length - start, sizeof (Entry),
             compare_descending, writer->keys->str);
}

static void
write_sorted (FILE *output, const Stacks *stacks)
{
  g_autoptr (TfChildren) children = tf_children_new (stacks->tree, NULL, NULL);
  g_autoptr (GString) keys = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  Writer writer = { .keys = keys, .text = text };

  push_children (&writer, stacks, children, TF_ROOT);
  while (writer.entries.length > 0 && !ferror_unlocked (output))
    {
      Entry entry = tf_vector_pop (&writer.entries);

      g_string_append_len (g_string_truncate (text, entry.prefix_length), keys->str + entry.key,
                           (gssize) entry.key_length);
      g_string_truncate (keys,
                         writer.entries.length > 0 ? tf_vector_last (&writer.entries)->n_keys : 0);
      if (entry.is_line)
        fwrite_unlocked (text->str, 1, text->len, output);
      else
        push_children (&writer, stacks, children, entry.node);
    }
  tf_vector_clear (&writer.entries);
}

void
tf_export_folded (FILE *output, const TfShape *shape, TfWeights *const *columns, size_t n_columns)
{
  Stacks stacks = { .columns = columns, .n_columns = n_columns };

  g_assert (n_columns >= 1 && n_columns <= MAX_COLUMNS);

  fill_stacks (&stacks, shape);
  write_sorted (output, &stacks);

  tf_names_clear (&stacks.names);
  tf_tree_clear (&stacks.merged_tree);
  for (size_t column = 0; column < n_columns; column++)
    g_free (stacks.merged_self[column]);
}

static bool
write_view (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  TfWeights *const columns[] = { view->base.weights, view->other.weights };

  if (!tf_export_check_stacks (view, error))
    return false;
  tf_export_folded (output, view->shape, columns + !view->is_comparison, 1 + view->is_comparison);
  return true;
}

const TfExporter tf_exporter_folded = {
  .name = "folded",
  .description = N_ ("Folded Stacks"),
  .endings = { ".folded", ".collapsed", ".cct", ".txt" },
  .is_picture = false,
  .write = write_view,
};
