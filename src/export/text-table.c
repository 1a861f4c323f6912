#include "export/text-table.h"

#include <stdbool.h>

#define GAP 2

/* A longer cell pushes the rest of its own row aside, not that of every row. */
#define MAX_ALIGNED_WIDTH 48

struct TfTextTable {
  const char *alignments;
  GPtrArray *cells;
};

TfTextTable *
tf_text_table_new (const char *alignments)
{
  TfTextTable *table = g_new (TfTextTable, 1);

  *table = (TfTextTable){ alignments, g_ptr_array_new_with_free_func (g_free) };
  return table;
}

void
tf_text_table_add (TfTextTable *table, const char *text)
{
  tf_text_table_take (table, g_strdup (text));
}

void
tf_text_table_take (TfTextTable *table, char *text)
{
  g_ptr_array_add (table->cells, text);
}

/* In a terminal's columns. */
static int
measure (const char *text)
{
  int width = 0;

  for (; *text != '\0' && width <= MAX_ALIGNED_WIDTH; text = g_utf8_next_char (text))
    if (!g_unichar_iszerowidth (g_utf8_get_char (text)))
      width += g_unichar_iswide (g_utf8_get_char (text)) ? 2 : 1;
  return width;
}

static void
write_row (FILE *output, const TfTextTable *table, char *const *cells, const int *widths)
{
  int owed = 0; /* spaces, which are written only if text follows */

  for (size_t column = 0; table->alignments[column] != '\0'; column++)
    {
      int padding = MAX (widths[column] - measure (cells[column]), 0);
      bool is_right = table->alignments[column] == 'r';

      owed += is_right ? padding : 0;
      if (cells[column][0] != '\0')
        {
          fprintf (output, "%*s%s", owed, "", cells[column]);
          owed = 0;
        }
      owed += (is_right ? 0 : padding) + (widths[column] > 0 ? GAP : 0);
    }
  fputc ('\n', output);
}

void
tf_text_table_write (FILE *output, const TfTextTable *table)
{
  size_t n_columns = strlen (table->alignments);
  g_autofree int *widths = g_new0 (int, n_columns);
  char *const *cells = (char *const *) table->cells->pdata;

  for (size_t i = 0; i < table->cells->len; i++)
    widths[i % n_columns] = MAX (widths[i % n_columns],
                                 MIN (measure (cells[i]), MAX_ALIGNED_WIDTH));
  for (size_t i = 0; i + n_columns <= table->cells->len; i += n_columns)
    write_row (output, table, cells + i, widths);
}

void
tf_text_table_free (TfTextTable *table)
{
  g_ptr_array_unref (table->cells);
  g_free (table);
}
