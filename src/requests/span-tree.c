#include "requests/span-tree.h"

/* What it takes to find a node by the id of its span. */
typedef struct {
  TfSpanTree *tree;
  const TfRecording *recording;

  /* Zipkin's tracers give a server the id of its client. The nodes of such servers come after all
   * others. */
  TfKeys servers;    /* pairs of the client's node and the server's resource */
  TfIds last_server; /* for each of the other nodes, or TF_NONE; empty if no id is shared */
} Linker;

static TfSpanNode
make_node (const TfSpan *span)
{
  return (TfSpanNode){
    .span = span,
    .start = span->start,
    .end = span->start + span->duration,
    .duration = span->duration,
    .parent = TF_NONE,
    .first_child = TF_NONE,
    .next_sibling = TF_NONE,
  };
}

static void
add_shared_server (Linker *linker, const TfSpan *server, uint32_t client)
{
  TfSpanTree *tree = linker->tree;
  uint32_t node = (uint32_t) linker->tree->ids.keys.length +
                  tf_keys_add (&linker->servers, tf_key_from_pair (client, server->resource));

  tree->nodes.length = MAX (tree->nodes.length, node + 1);
  tree->nodes.items[node] = make_node (server);
  tree->nodes.items[node].parent = client;
  linker->last_server.items[client] = node;
}

static void
separate_shared_ids (Linker *linker, const uint32_t *indices, size_t count)
{
  const TfSpan *spans = linker->recording->spans.items;
  TfSpanNode *nodes = linker->tree->nodes.items;

  for (size_t i = 0; i < linker->tree->ids.keys.length; i++)
    tf_vector_push (&linker->last_server, TF_NONE);

  for (size_t i = 0; i < count; i++)
    {
      const TfSpan *span = &spans[indices[i]];
      TfSpanNode *node = &nodes[tf_keys_find (&linker->tree->ids, span->id)];

      if (span->kind == TF_SPAN_CLIENT &&
          (node->span->kind == TF_SPAN_SERVER || node->span->kind == TF_SPAN_CLIENT))
        *node = make_node (span);
    }

  for (size_t i = 0; i < count; i++)
    {
      const TfSpan *span = &spans[indices[i]];
      uint32_t node = tf_keys_find (&linker->tree->ids, span->id);

      if (span->kind == TF_SPAN_SERVER && nodes[node].span->kind == TF_SPAN_CLIENT)
        add_shared_server (linker, span, node);
    }
}

/* The node that @child means by @id. A shared id means the span of the child's own process. */
static uint32_t
find_node (const Linker *linker, TfSpanId id, const TfSpan *child)
{
  uint32_t node = tf_keys_find (&linker->tree->ids, id);
  uint32_t server;

  if (node == TF_NONE || linker->last_server.length == 0 ||
      linker->last_server.items[node] == TF_NONE)
    return node;

  server = tf_keys_find (&linker->servers, tf_key_from_pair (node, child->resource));
  if (server != TF_NONE)
    return (uint32_t) linker->tree->ids.keys.length + server;
  if (linker->tree->nodes.items[node].span->resource == child->resource)
    return node;
  return linker->last_server.items[node];
}

/* CRISP takes the last CHILD_OF reference, whichever trace that names. */
static void
find_parent_as_crisp (const Linker *linker, TfSpanNode *node)
{
  const TfSpan *span = node->span;
  const TfSpanTables *tables = &linker->recording->span_tables;
  TfSpanDetails details = tf_span_tables_get_details (tables, span);

  if (span->has_parent)
    node->parent = find_node (linker, span->parent, span);
  node->top_kind = span->has_reference ? TF_TOP_ORPHAN : TF_TOP_ROOT;

  for (uint32_t i = details.first_link; i < details.end_link; i++)
    {
      const TfSpanLink *link = &tables->links.items[i];

      if (link->kind == TF_LINK_CHILD_OF)
        node->parent = find_node (linker, link->span_id, span);
      if (link->kind != TF_LINK_RELATED)
        node->top_kind = TF_TOP_ORPHAN;
    }
}

static void
find_parent (const Linker *linker, TfSpanNode *node)
{
  const TfSpan *span = node->span;
  const TfSpanTables *tables = &linker->recording->span_tables;
  const TfTrace *trace = &linker->recording->traces.items[span->trace];
  TfSpanDetails details;

  if (span->has_parent)
    node->parent = find_node (linker, span->parent, span);
  if (node->parent != TF_NONE || !span->has_reference)
    return;

  node->top_kind = TF_TOP_ORPHAN;
  details = tf_span_tables_get_details (tables, span);
  for (uint32_t i = details.first_link; i < details.end_link; i++)
    {
      const TfSpanLink *link = &tables->links.items[i];
      uint32_t target = find_node (linker, link->span_id, span);

      if (target == TF_NONE || !tf_span_link_is_within (link, trace))
        continue;
      if (link->kind == TF_LINK_CHILD_OF)
        node->parent = target;
      else if (link->kind == TF_LINK_FOLLOWS_FROM && !span->has_parent)
        node->top_kind = TF_TOP_FOLLOWER;
    }
}

static void
link_nodes (const Linker *linker)
{
  TfSpanNode *nodes = linker->tree->nodes.items;

  for (uint32_t i = (uint32_t) linker->tree->nodes.length; i-- > 0;)
    {
      if (linker->tree->rules == TF_PATH_RULES_CRISP)
        find_parent_as_crisp (linker, &nodes[i]);
      else if (nodes[i].parent == TF_NONE)
        find_parent (linker, &nodes[i]);

      if (nodes[i].parent != TF_NONE)
        {
          nodes[i].next_sibling = nodes[nodes[i].parent].first_child;
          nodes[nodes[i].parent].first_child = i;
        }
    }
}

uint32_t
tf_span_tree_step (const TfSpanTree *tree, uint32_t node, uint32_t top)
{
  const TfSpanNode *nodes = tree->nodes.items;

  if (nodes[node].first_child != TF_NONE)
    return nodes[node].first_child;
  while (node != top && nodes[node].next_sibling == TF_NONE)
    node = nodes[node].parent;
  return node != top ? nodes[node].next_sibling : TF_NONE;
}

static void
list_in_preorder (TfSpanTree *tree)
{
  memset (tree->n_tops, 0, sizeof tree->n_tops);
  tree->preorder.length = 0;

  for (uint32_t top = 0; top < tree->nodes.length; top++)
    {
      if (tree->nodes.items[top].parent != TF_NONE)
        continue;
      tree->n_tops[tree->nodes.items[top].top_kind]++;
      for (uint32_t node = top; node != TF_NONE; node = tf_span_tree_step (tree, node, top))
        tf_vector_push (&tree->preorder, node);
    }
}

void
tf_span_tree_fill (TfSpanTree *tree, const TfRecording *recording, const uint32_t *indices,
                   size_t count)
{
  Linker linker = { .tree = tree, .recording = recording };

  tree->recording = recording;
  tf_keys_reset (&tree->ids, count);
  tf_vector_reserve (&tree->nodes, count);
  for (size_t i = 0; i < count; i++)
    {
      const TfSpan *span = &recording->spans.items[indices[i]];

      tree->nodes.items[tf_keys_add (&tree->ids, span->id)] = make_node (span);
    }
  tree->nodes.length = tree->ids.keys.length;
  if (tree->nodes.length < count && tree->rules != TF_PATH_RULES_CRISP)
    separate_shared_ids (&linker, indices, count);
  tree->n_duplicates = count - tree->nodes.length;

  link_nodes (&linker);
  list_in_preorder (tree);

  tf_keys_clear (&linker.servers);
  tf_ids_clear (&linker.last_server);
}

static bool
is_better_root (const TfSpanNode *top, const TfSpanNode *best)
{
  if (top->top_kind != best->top_kind)
    return top->top_kind < best->top_kind;
  return top->span->duration > best->span->duration;
}

uint32_t
tf_span_tree_find_root (const TfSpanTree *tree, const bool *is_wanted)
{
  uint32_t root = TF_NONE;

  for (size_t i = 0; i < tree->preorder.length; i++)
    {
      const TfSpanNode *node = &tree->nodes.items[tree->preorder.items[i]];

      if (is_wanted != NULL && is_wanted[node->span - tree->recording->spans.items])
        return tree->preorder.items[i];
      if (is_wanted == NULL && node->parent == TF_NONE &&
          (root == TF_NONE || is_better_root (node, &tree->nodes.items[root])))
        root = tree->preorder.items[i];
    }
  return root;
}

void
tf_span_tree_clear (TfSpanTree *tree)
{
  tf_vector_clear (&tree->nodes);
  tf_ids_clear (&tree->preorder);
  tf_keys_clear (&tree->ids);
}
