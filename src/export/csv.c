#include "export/csv.h"

#include <stdbool.h>
#include <string.h>

void
tf_csv_write_text (FILE *output, const char *text)
{
  /* Spreadsheets run a cell that starts like a formula, and take a leading apostrophe to mean text.
   */
  bool is_like_formula = strcspn (text + strspn (text, " "), "=+-@") == 0 &&
                         text[strspn (text, " ")] != '\0';
  bool needs_quotes = is_like_formula || strpbrk (text, "\",;") != NULL;

  if (needs_quotes)
    fputs (is_like_formula ? "\"'" : "\"", output);
  for (; *text != '\0'; text++)
    {
      if (*text == '"')
        fputc ('"', output);
      fputc (*text, output);
    }
  if (needs_quotes)
    fputc ('"', output);
}
