#include "requests/flaws.h"

#include "base/i18n.h"

void
tf_flaws_add (TfFlaws *flaws, TfFlaw flaw, const TfTrace *trace)
{
  if (flaws->counts[flaw] == 0)
    flaws->first[flaw] = trace;
  flaws->counts[flaw]++;
}

/* Work that merely follows from a request is no flaw, except to CRISP. */
static void
judge_tops (TfFlaws *flaws, const TfTrace *trace, const TfSpanTree *tree)
{
  size_t n_roots = tree->n_tops[TF_TOP_ROOT];
  size_t n_orphans = tree->n_tops[TF_TOP_ORPHAN];

  if (tree->rules == TF_PATH_RULES_CRISP)
    {
      if (n_roots + n_orphans > 1)
        tf_flaws_add (flaws, TF_FLAW_SEVERAL_ROOTS, trace);
      return;
    }

  if (n_roots > 1)
    tf_flaws_add (flaws, TF_FLAW_SEVERAL_ROOTS, trace);
  if (n_roots == 0)
    tf_flaws_add (flaws, TF_FLAW_HEADLESS, trace);
  else if (n_orphans > 0)
    tf_flaws_add (flaws, TF_FLAW_ORPHANS, trace);
}

/* One span whose parent is missing is only where the trace starts, but a second one may belong
 * anywhere beneath it. */
static bool
has_stray_spans (const TfSpanTree *tree)
{
  return tree->n_tops[TF_TOP_ORPHAN] > (tree->n_tops[TF_TOP_ROOT] == 0 ? 1 : 0);
}

void
tf_flaws_add_of_tree (TfFlaws *flaws, const TfTrace *trace, const TfSpanTree *tree, uint32_t root,
                      bool is_root_chosen)
{
  bool has_default_rules = tree->rules != TF_PATH_RULES_CRISP;

  if (tree->n_duplicates > 0)
    tf_flaws_add (flaws, TF_FLAW_DUPLICATE_ID, trace);
  if (tree->preorder.length < tree->nodes.length)
    tf_flaws_add (flaws, TF_FLAW_CYCLE, trace);
  if (root == TF_NONE)
    {
      tf_flaws_add (flaws, is_root_chosen ? TF_FLAW_NOT_CHOSEN : TF_FLAW_NO_TOP, trace);
      return;
    }

  if (trace->is_cut && has_default_rules)
    tf_flaws_add (flaws, TF_FLAW_CUT, trace);
  if (!is_root_chosen)
    judge_tops (flaws, trace, tree);
  else if (has_default_rules && has_stray_spans (tree))
    tf_flaws_add (flaws, TF_FLAW_ORPHANS, trace);
}

static char *
describe (TfFlaw flaw, size_t count)
{
  switch (flaw)
    {
    case TF_FLAW_DUPLICATE_ID:
      return g_strdup_printf (
          tf_ngettext ("%zu trace has a duplicate span id; the last such span counts",
                       "%zu traces have duplicate span ids; the last such span counts", count),
          count);
    case TF_FLAW_CYCLE:
      return g_strdup_printf (
          tf_ngettext ("%zu trace has spans whose parents form a cycle; those are dropped",
                       "%zu traces have spans whose parents form a cycle; those are dropped",
                       count),
          count);
    case TF_FLAW_SEVERAL_ROOTS:
      return g_strdup_printf (tf_ngettext ("%zu trace has several roots; the longest counts",
                                           "%zu traces have several roots; the longest counts",
                                           count),
                              count);
    case TF_FLAW_ORPHANS:
      return g_strdup_printf (
          tf_ngettext (
              "%zu trace has spans whose parent is missing; they do not count beneath its root",
              "%zu traces have spans whose parent is missing; they do not count beneath the root",
              count),
          count);
    case TF_FLAW_HEADLESS:
      return g_strdup_printf (
          tf_ngettext (
              "%zu trace lacks its root span, so its longest part counts as the request",
              "%zu traces lack their root span, so the longest part of each counts as the request",
              count),
          count);
    case TF_FLAW_CUT:
      return g_strdup_printf (
          tf_ngettext (
              "%zu trace was cut short by its store; the time of its missing spans goes to their callers",
              "%zu traces were cut short by their store; the time of their missing spans goes to the callers",
              count),
          count);
    case TF_FLAW_NO_TOP:
      return g_strdup_printf (tf_ngettext ("skipped %zu trace without a root",
                                           "skipped %zu traces without a root", count),
                              count);
    case TF_FLAW_NOT_CHOSEN:
      return g_strdup_printf (
          tf_ngettext ("skipped %zu trace without the chosen service and operation",
                       "skipped %zu traces without the chosen service and operation", count),
          count);
    case TF_FLAW_LATE_SERVER:
      return g_strdup_printf (
          tf_ngettext (
              "in %zu trace, a server starts over a minute after its client has ended and is left out; check the clocks",
              "in %zu traces, a server starts over a minute after its client has ended and is left out; check the clocks",
              count),
          count);
    case TF_N_FLAWS:
    default:
      g_assert_not_reached ();
    }
}

void
tf_flaws_report (const TfFlaws *flaws, TfRecording *output)
{
  for (TfFlaw flaw = 0; flaw < TF_N_FLAWS; flaw++)
    {
      const TfTrace *first = flaws->first[flaw];
      g_autofree char *message = NULL;

      if (flaws->counts[flaw] == 0)
        continue;
      message = describe (flaw, flaws->counts[flaw]);
      tf_warnings_add (flaw == TF_FLAW_NOT_CHOSEN ? &output->notes : &output->warnings,
                       /* Translators: a file's name, a warning, and the id of the first trace that
                          it applies to. */
                       _ ("%s: %s (first: %s)"), output->files.items[first->file].name, message,
                       first->id);
    }
}
