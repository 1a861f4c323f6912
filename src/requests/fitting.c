#include "requests/fitting.h"

/* How far the clock of another machine may be ahead. A child that starts later than this after its
 * parent's end is work that was put off. A client waits for its server by definition, so that takes
 * more to disbelieve. */
#define MAX_SKEW G_TIME_SPAN_SECOND
#define MAX_SKEW_OF_SERVER G_TIME_SPAN_MINUTE

typedef struct {
  TfSpanNode *nodes;
  TfPathRules rules;
  bool has_late_server;
} Fitter;

static bool
is_server_of_client (const TfSpanNode *child, const TfSpanNode *parent)
{
  return child->span->kind == TF_SPAN_SERVER && parent->span->kind == TF_SPAN_CLIENT;
}

/* Whether an only child ran on another machine, whose clock says nothing about its parent's. */
static bool
is_remote (const TfSpanNode *child, const TfSpanNode *parent, const TfSpanNode *grandparent)
{
  const TfSpan *callee = child->span;
  const TfSpan *caller = parent->span;

  if (100 * child->duration > 101 * parent->duration)
    return false;
  if (is_server_of_client (child, parent))
    return true;
  if (callee->kind == TF_SPAN_SERVER && caller->kind != TF_SPAN_SERVER && grandparent != NULL &&
      grandparent->span->kind == TF_SPAN_SERVER)
    return true;
  return callee->host != TF_NONE && caller->host != TF_NONE && callee->host != caller->host;
}

static bool
is_asynchronous (const TfSpanNode *child, const TfSpanNode *parent)
{
  int64_t delay = child->start - parent->end;

  if (child->span->kind == TF_SPAN_CONSUMER)
    return parent->span->kind == TF_SPAN_PRODUCER || delay > 0;
  return delay > (is_server_of_client (child, parent) ? MAX_SKEW_OF_SERVER : MAX_SKEW);
}

/* Returns false if nothing of @child is left. */
static bool
cut_to_parent (TfSpanNode *child, const TfSpanNode *parent)
{
  if (child->start >= parent->start && child->end <= parent->end)
    return true;
  if (child->end <= parent->start || child->start >= parent->end)
    return false;

  child->start = MAX (child->start, parent->start);
  child->end = MIN (child->end, parent->end);
  child->duration = child->end - child->start;
  return true;
}

/* Returns false if nothing of @child is left. */
static bool
fit_child (Fitter *fitter, TfSpanNode *child, bool is_only_child, const TfSpanNode *grandparent)
{
  const TfSpanNode *parent = &fitter->nodes[child->parent];

  if (fitter->rules != TF_PATH_RULES_CRISP && is_asynchronous (child, parent))
    {
      fitter->has_late_server |= is_server_of_client (child, parent);
      return false;
    }
  if (is_only_child && is_remote (child, parent, grandparent))
    {
      child->duration = MIN (child->duration, parent->duration);
      return true;
    }
  return cut_to_parent (child, parent);
}

static void
fit_children (Fitter *fitter, TfSpanNode *parent, const TfSpanNode *grandparent)
{
  uint32_t *link = &parent->first_child;
  bool has_one_child = *link != TF_NONE && fitter->nodes[*link].next_sibling == TF_NONE;

  while (*link != TF_NONE)
    {
      TfSpanNode *child = &fitter->nodes[*link];

      if (fit_child (fitter, child, has_one_child, grandparent))
        link = &child->next_sibling;
      else
        *link = child->next_sibling;
    }
}

bool
tf_span_tree_fit (TfSpanTree *tree, uint32_t root)
{
  TfSpanNode *nodes = tree->nodes.items;
  Fitter fitter = { .nodes = nodes, .rules = tree->rules };

  for (uint32_t node = root; node != TF_NONE; node = tf_span_tree_step (tree, node, root))
    fit_children (&fitter, &nodes[node], node != root ? &nodes[nodes[node].parent] : NULL);
  return fitter.has_late_server;
}
