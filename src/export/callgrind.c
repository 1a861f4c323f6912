/* Writes the call graph for KCachegrind and callgrind_annotate: each function's own cost by line,
 * and that of each call. */

#include "export/export.h"

#include "export/stacks.h"
#include "query/children.h"

/* A line of a function with its own cost, or with that of a call. */
typedef struct {
  uint32_t caller; /* these are levels */
  uint32_t callee; /* TF_NONE for the own cost */
  uint32_t line;
  uint32_t index; /* of its costs */
} Entry;

typedef struct {
  FILE *output;
  TfStacks stacks;

  /* Adding a stack's weight to every call along it would count recursion repeatedly. So as in
   * Valgrind, a function's second appearance on a stack is another function, `name'2`. */
  TfKeys levels;     /* pairs of function and appearance */
  TfKeys places;     /* pairs of level and line */
  TfKeys entry_keys; /* pairs of place and callee */
  TF_VECTOR (Entry) entries;
  uint32_t *own_entries; /* for each node */
  uint32_t *call_entries;
  int64_t *costs; /* for each entry, one for each column and then the number of samples */

  TfNames objects;
  TfNames files;
  TfKeys written_levels;
} Writer;

static uint32_t
add_entry (Writer *writer, uint32_t caller, uint32_t node, uint32_t callee)
{
  uint32_t line = node != TF_ROOT ? tf_stacks_get_line (&writer->stacks,
                                                        tf_tree_get_key (writer->stacks.tree, node))
                                  : 0;
  uint32_t index =
      tf_keys_add (&writer->entry_keys,
                   tf_key_from_pair (tf_keys_add (&writer->places, tf_key_from_pair (caller, line)),
                                     callee));

  if (index == writer->entries.length)
    tf_vector_push (&writer->entries, (Entry){
                                          .caller = caller,
                                          .callee = callee,
                                          .line = line,
                                          .index = index,
                                      });
  return index;
}

static bool *
find_used_nodes (const TfStacks *stacks)
{
  bool *is_used = tf_new0_large (bool, tf_tree_get_size (stacks->tree));

  for (size_t i = 0; i < stacks->rows.length; i++)
    for (uint32_t node = stacks->rows.items[i].node; node != TF_ROOT && !is_used[node];
         node = tf_tree_get_parent (stacks->tree, node))
      is_used[node] = true;
  return is_used;
}

/* Viewers take the total of a function that is ever called from those calls alone. Where it is also
 * the root of a stack, it needs a caller there too. */
static void
add_missing_calls (Writer *writer, const TfChildren *children)
{
  g_autofree bool *is_called = g_new0 (bool, writer->levels.keys.length + 1);

  for (size_t i = 0; i < writer->entries.length; i++)
    if (writer->entries.items[i].callee != TF_NONE)
      is_called[writer->entries.items[i].callee] = true;

  for (uint32_t i = children->first[TF_ROOT]; i < children->first[TF_ROOT + 1]; i++)
    {
      uint32_t node = children->nodes[i];
      uint32_t level = writer->own_entries[node] != TF_NONE
                           ? writer->entries.items[writer->own_entries[node]].caller
                           : TF_NONE;

      if (level != TF_NONE && is_called[level])
        writer->call_entries[node] =
            add_entry (writer, tf_keys_add (&writer->levels, tf_key_from_pair (TF_NONE, 1)),
                       TF_ROOT, level);
    }
}

static void
find_entries (Writer *writer)
{
  const TfTree *tree = writer->stacks.tree;
  g_autoptr (TfChildren) children = tf_children_new (tree, NULL, NULL);
  g_autofree bool *is_used = find_used_nodes (&writer->stacks);
  g_autofree uint32_t *n_on_stack =
      g_new0 (uint32_t, tf_functions_get_count (writer->stacks.shape->functions) + 1);
  g_auto (TfWalk) walk = { .children = children };

  while (tf_walk_next (&walk))
    {
      uint32_t function = tf_stacks_get_function (&writer->stacks,
                                                  tf_tree_get_key (tree, walk.node));
      uint32_t parent = tf_tree_get_parent (tree, walk.node);
      uint32_t level;

      if (!is_used[walk.node])
        tf_walk_skip (&walk);
      else if (walk.is_leaving)
        n_on_stack[function]--;
      else
        {
          level = tf_keys_add (&writer->levels,
                               tf_key_from_pair (function, ++n_on_stack[function]));
          writer->own_entries[walk.node] = add_entry (writer, level, walk.node, TF_NONE);
          if (parent != TF_ROOT)
            writer->call_entries[walk.node] =
                add_entry (writer, writer->entries.items[writer->own_entries[parent]].caller,
                           parent, level);
        }
    }
  add_missing_calls (writer, children);
}

/* The column after the last is the number of samples. Returns its sum. */
static int64_t
add_costs (Writer *writer, size_t column)
{
  const TfStacks *stacks = &writer->stacks;
  size_t stride = stacks->columns.length + 1;
  g_autofree int64_t *totals = tf_new0_large (int64_t, tf_tree_get_size (stacks->tree));

  for (size_t i = 0; i < stacks->rows.length; i++)
    {
      TfStackRow row = stacks->rows.items[i];
      int64_t value = column < stacks->columns.length ? stacks->values.items[column][i]
                                                      : row.n_samples;

      totals[row.node] += value;
      writer->costs[writer->own_entries[row.node] * stride + column] += value;
    }
  for (uint32_t node = tf_tree_get_size (stacks->tree) - 1; node != TF_ROOT; node--)
    {
      totals[tf_tree_get_parent (stacks->tree, node)] += totals[node];
      if (writer->call_entries[node] != TF_NONE)
        writer->costs[writer->call_entries[node] * stride + column] += totals[node];
    }
  return totals[TF_ROOT];
}

/* Names are always numbered, so that one that starts with a parenthesis is safe. */
static void
write_name (FILE *output, const char *key, TfNames *names, TfText name)
{
  size_t n_known = names->texts.length;
  uint32_t id = tf_names_add (names, name);

  fprintf (output, "%s=(%u)%s%s\n", key, id + 1, id < n_known ? "" : " ",
           id < n_known ? "" : name.data);
}

static void
write_function (Writer *writer, uint32_t level, bool is_callee)
{
  uint64_t key = writer->levels.keys.items[level];
  const TfFunction *function =
      key >> 32 != TF_NONE
          ? tf_functions_get (writer->stacks.shape->functions, (uint32_t) (key >> 32))
          : &(TfFunction){ .name = TF_TEXT ("[no caller]"), .module = TF_TEXT ("") };
  const char *file = key >> 32 != TF_NONE ? writer->stacks.files[key >> 32] : NULL;
  TfText module = function->module.length > 0 ? function->module : TF_TEXT ("???");
  size_t n_known = writer->written_levels.keys.length;
  uint32_t id = tf_keys_add (&writer->written_levels, level);

  /* callgrind_annotate tells functions apart by file and name, and would open a bare path as
   * source. */
  g_autofree char *stand_in = function->module.length > 0 ? g_strdup_printf ("[%s]", module.data)
                                                          : g_strdup ("???");

  write_name (writer->output, is_callee ? "cob" : "ob", &writer->objects, module);
  write_name (writer->output, is_callee ? "cfi" : "fl", &writer->files,
              tf_text (file != NULL ? file : stand_in));
  fprintf (writer->output, "%s=(%u)", is_callee ? "cfn" : "fn", id + 1);
  if (id >= n_known)
    fprintf (writer->output, " %s", function->name.data);
  if (id >= n_known && (uint32_t) key > 1)
    fprintf (writer->output, "'%u", (uint32_t) key);
  fputc ('\n', writer->output);
}

static void
write_entry (Writer *writer, Entry entry)
{
  size_t n_columns = writer->stacks.columns.length;
  const int64_t *costs = writer->costs + entry.index * (n_columns + 1);

  /* Samples do not reveal calls. With none, callgrind_annotate would book the cost to the caller.
   */
  if (entry.callee != TF_NONE)
    {
      write_function (writer, entry.callee, true);
      fprintf (writer->output, "calls=%" G_GINT64_FORMAT " 0\n", MAX (costs[n_columns], 1));
    }
  fprintf (writer->output, "%u", entry.line);
  for (size_t i = 0; i < n_columns; i++)
    fprintf (writer->output, " %" G_GINT64_FORMAT, costs[i]);
  fputc ('\n', writer->output);
}

static int
compare_entries (const void *first, const void *second, void *data)
{
  const Entry *a = first;
  const Entry *b = second;

  return a->caller != b->caller ? TF_COMPARE (a->caller, b->caller)
                                : TF_COMPARE (a->callee != TF_NONE, b->callee != TF_NONE);
}

/* Events have no units, and their names must differ. */
static void
write_events (const Writer *writer)
{
  g_auto (TfNames) names = { 0 };

  fputs ("events:", writer->output);
  for (size_t i = 0; i < writer->stacks.columns.length; i++)
    {
      const TfStackColumn *column = &writer->stacks.columns.items[i];
      g_autoptr (GString) name = g_string_new (column->name);

      g_strdelimit (name->str, " ", '_');
      if (column->is_multiplied && column->unit != &tf_unit_count)
        g_string_append (name, "_x1000");
      while (tf_names_add (&names, tf_text (name->str)) < i)
        g_string_append_c (name, '_');
      fprintf (writer->output, " %s", name->str);
    }
}

static void
clear_writer (Writer *writer)
{
  tf_stacks_clear (&writer->stacks);
  tf_keys_clear (&writer->levels);
  tf_keys_clear (&writer->places);
  tf_keys_clear (&writer->entry_keys);
  tf_vector_clear (&writer->entries);
  g_free (writer->own_entries);
  g_free (writer->call_entries);
  g_free (writer->costs);
  tf_names_clear (&writer->objects);
  tf_names_clear (&writer->files);
  tf_keys_clear (&writer->written_levels);
}

static bool
write_view (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  Writer writer = { .output = output };
  size_t n_columns;

  tf_stacks_fill (&writer.stacks, view, TF_STACKS_LINES | TF_STACKS_ALL_METRICS);
  n_columns = writer.stacks.columns.length;
  writer.own_entries = tf_ids_new_unset (tf_tree_get_size (writer.stacks.tree));
  writer.call_entries = tf_ids_new_unset (tf_tree_get_size (writer.stacks.tree));
  find_entries (&writer);
  writer.costs = g_new0 (int64_t, writer.entries.length * (n_columns + 1) + 1);

  fputs ("# callgrind format\nversion: 1\ncreator: tailfire\npositions: line\n", output);
  write_events (&writer);
  fputs ("\nsummary:", output);
  for (size_t i = 0; i < n_columns; i++)
    fprintf (output, " %" G_GINT64_FORMAT, add_costs (&writer, i));
  fputc ('\n', output);
  add_costs (&writer, n_columns);

  tf_vector_sort (&writer.entries, compare_entries, NULL);
  for (size_t i = 0; i < writer.entries.length; i++)
    {
      if (i == 0 || writer.entries.items[i].caller != writer.entries.items[i - 1].caller)
        {
          fputc ('\n', output);
          write_function (&writer, writer.entries.items[i].caller, false);
        }
      write_entry (&writer, writer.entries.items[i]);
    }
  clear_writer (&writer);
  return true;
}

const TfExporter tf_exporter_callgrind = {
  .name = "callgrind",
  .description = N_ ("Callgrind, for KCachegrind"),
  .endings = { ".callgrind", ".out" },
  .is_picture = false,
  .write = write_view,
};
