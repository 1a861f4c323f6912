#include "export/csv.h"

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

static void
write_cell (FILE *output, const TfListing *listing, TfListRow row, TfColumn column)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  TfText text;

  if (column <= TF_COLUMN_MODULE)
    {
      tf_csv_write_text (output, tf_listing_get_text (listing, row, column));
      return;
    }
  text = tf_text (g_ascii_formatd (number, sizeof number, "%.3f",
                                   tf_listing_get_amount (listing, row, column)));
  while (tf_text_has_suffix (text, TF_TEXT ("0")))
    text.length--;
  fwrite (text.data, 1, text.length - tf_text_has_suffix (text, TF_TEXT (".")), output);
}

void
tf_csv_write_listing (FILE *output, const TfListing *listing)
{
  for (size_t line = 0; line <= listing->rows.length; line++)
    {
      for (TfColumn column = 0; column < TF_N_COLUMNS; column++)
        {
          if (!tf_listing_has_column (listing, column))
            continue;
          if (column > 0)
            fputc (',', output);
          if (line == 0)
            tf_csv_write_text (output, tf_listing_get_title (listing, column));
          else
            write_cell (output, listing, listing->rows.items[line - 1], column);
        }
      fputc ('\n', output);
    }
}
