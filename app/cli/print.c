#include "print.h"

#include <stdio.h>

#define GAP 2

/* A longer cell pushes the rest of its own row aside, not that of every row. */
#define MAX_ALIGNED_WIDTH 48

struct TfTable {
  const char *alignments;
  GPtrArray *cells;
};

TfTable *
tf_table_new (const char *alignments)
{
  TfTable *table = g_new (TfTable, 1);

  *table = (TfTable){ alignments, g_ptr_array_new_with_free_func (g_free) };
  return table;
}

void
tf_table_add (TfTable *table, const char *text)
{
  tf_table_take (table, g_strdup (text));
}

void
tf_table_take (TfTable *table, char *text)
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
print_row (const TfTable *table, char *const *cells, const int *widths)
{
  int owed = 0; /* spaces, which are printed only if text follows */

  for (size_t column = 0; table->alignments[column] != '\0'; column++)
    {
      int padding = MAX (widths[column] - measure (cells[column]), 0);
      bool is_right = table->alignments[column] == 'r';

      owed += is_right ? padding : 0;
      if (cells[column][0] != '\0')
        {
          printf ("%*s%s", owed, "", cells[column]);
          owed = 0;
        }
      owed += (is_right ? 0 : padding) + (widths[column] > 0 ? GAP : 0);
    }
  putchar ('\n');
}

void
tf_table_print (const TfTable *table)
{
  size_t n_columns = strlen (table->alignments);
  g_autofree int *widths = g_new0 (int, n_columns);
  char *const *cells = (char *const *) table->cells->pdata;

  for (size_t i = 0; i < table->cells->len; i++)
    widths[i % n_columns] = MAX (widths[i % n_columns],
                                 MIN (measure (cells[i]), MAX_ALIGNED_WIDTH));
  for (size_t i = 0; i + n_columns <= table->cells->len; i += n_columns)
    print_row (table, cells + i, widths);
}

void
tf_table_free (TfTable *table)
{
  g_ptr_array_unref (table->cells);
  g_free (table);
}

void
tf_json_add_number (cJSON *object, const char *key, TfNumberText number)
{
  cJSON_AddRawToObject (object, key, number.text);
}

cJSON *
tf_json_append_object (cJSON *array)
{
  cJSON *object = cJSON_CreateObject ();

  cJSON_AddItemToArray (array, object);
  return object;
}

void
tf_json_print (const cJSON *json)
{
  char *text = cJSON_PrintUnformatted (json);

  if (text == NULL)
    g_error ("Out of memory");
  puts (text);
  cJSON_free (text);
}
