#include "export/explanation.h"

#include "analysis/describe.h"
#include "export/text-table.h"

/* How many callers of a cause are named. */
#define MAX_CALLERS 6

static void
add_side (TfTextTable *table, const char *letter, const TfView *view, const TfSide *side)
{
  tf_text_table_add (table, letter);
  tf_text_table_take (table, tf_describe_side (view, side));
  tf_text_table_take (table, tf_describe_side_size (view, side));
}

void
tf_explanation_write_gap (FILE *output, const TfView *view, const TfExplanation *explanation)
{
  g_autoptr (TfTextTable) table = tf_text_table_new ("lll");
  g_autofree char *gap = tf_describe_gap (view, explanation);
  g_autofree char *scaling = tf_describe_scaling (view);

  add_side (table, "A", view, &view->base);
  add_side (table, "B", view, &view->other);
  tf_text_table_write (output, table);
  fprintf (output, "\n%s\n", gap);
  if (scaling != NULL)
    fprintf (output, "%s\n", scaling);
}

void
tf_explanation_write_causes (FILE *output, const TfView *view, const TfExplanation *explanation)
{
  for (size_t i = 0; i < explanation->causes.length; i++)
    {
      const TfCause *cause = &explanation->causes.items[i];
      g_autofree char *description = tf_describe_cause (view, explanation, cause);
      g_autofree char *callers = tf_describe_callers (view, cause, MAX_CALLERS);

      fprintf (output, "\n%2zu. %s\n    %s\n", i + 1, tf_describe_cause_name (view, cause),
               description);
      if (callers[0] != '\0')
        fprintf (output, "    %s\n", callers);
    }
}
