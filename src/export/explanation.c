#include "export/explanation.h"

#include "analysis/describe-gap.h"
#include "analysis/describe.h"
#include "diagnosis/describe-findings.h"
#include "export/text-table.h"
#include "model/quantity.h"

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
  g_autofree char *verdict = tf_describe_gap_verdict (view, explanation);
  g_autofree char *gap = tf_describe_gap (view, explanation);
  g_autofree char *scaling = tf_describe_scaling (view);

  /* Translators: a verdict such as “Nothing unusual”, and a sentence. */
  fprintf (output, C_ ("verdict", "%s. %s\n"), verdict, gap);
  fputc ('\n', output);
  add_side (table, "A", view, &view->base);
  add_side (table, "B", view, &view->other);
  tf_text_table_write (output, table);
  if (scaling != NULL)
    fprintf (output, "\n%s\n", scaling);
}

static void
write_cause (FILE *output, const TfView *view, const TfExplanation *explanation,
             const TfCause *cause, TfCallCount count)
{
  g_autofree char *description = tf_describe_cause (view, explanation, cause);
  g_autofree char *calls = tf_describe_calls (count);
  g_autofree char *callers = tf_describe_callers (view, cause, MAX_CALLERS);

  fprintf (output, "%s\n    %s\n", tf_describe_cause_name (view, cause), description);
  if (calls != NULL)
    fprintf (output, "    %s\n", calls);
  if (callers[0] != '\0')
    fprintf (output, "    %s\n", callers);
}

static void
write_scattered (FILE *output, const TfView *view, const TfExplanation *explanation)
{
  bool has_heading = false;

  for (size_t i = 0; i < explanation->scattered.length; i++)
    if (explanation->scattered.items[i].certainty != TF_CHANGE_WITHIN_NOISE)
      {
        g_autofree char *line = tf_describe_scattered (view, explanation,
                                                       &explanation->scattered.items[i]);

        if (!has_heading)
          fprintf (output, "\n%s\n", _ ("Added up wherever they are called:"));
        has_heading = true;
        fprintf (output, "    %s\n", line);
      }
}

static void
write_attributes (FILE *output, const TfTellingAttributes *attributes)
{
  if (attributes->length > 0)
    fprintf (output, "\n%s\n", _ ("What sets the requests of B apart:"));
  for (size_t i = 0; i < attributes->length; i++)
    {
      g_autofree char *name = tf_describe_attribute (&attributes->items[i]);
      g_autofree char *base = tf_format_percent (attributes->items[i].base_share);
      g_autofree char *other = tf_format_percent (attributes->items[i].other_share);

      fputs ("    ", output);
      /* Translators: an attribute such as “tenant = acme”, then two percentages. */
      fprintf (output, _ ("%s, in %s of B and %s of A\n"), name, other, base);
    }
}

void
tf_explanation_write_causes (FILE *output, const TfView *view, const TfExplanation *explanation,
                             const TfCircumstances *circumstances)
{
  g_autofree char *chance = tf_describe_chance (view, explanation);
  size_t n_listed = 0;

  write_scattered (output, view, explanation);
  for (size_t i = 0; i < explanation->causes.length; i++)
    if (!tf_cause_may_be_chance (&explanation->causes.items[i]))
      {
        fprintf (output, "\n%2zu. ", ++n_listed);
        write_cause (output, view, explanation, &explanation->causes.items[i],
                     circumstances->calls.items[i]);
      }
  if (chance != NULL)
    fprintf (output, "\n%s\n", chance);
  if (explanation->gap_certainty != TF_CHANGE_WITHIN_NOISE || n_listed > 0)
    write_attributes (output, &circumstances->attributes);
}
