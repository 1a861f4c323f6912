#include "gui/widgets/markdown.h"

#include <stdbool.h>

#define SKIP_CODE "`[^`]+`(*SKIP)(*FAIL)|"
#define ITEM_PATTERN "^ *(-|\\d+\\.) "
#define MIN_CELL_CHARACTERS 16

typedef struct {
  GtkBox *box;
  char **line; /* the next to read */
  GCallback on_link;
  void *data;
} Renderer;

/* @escaped is markup without tags. Code comes last, so that it can stand within the others. */
static char *
mark_up (const char *escaped)
{
  static const struct {
    const char *pattern;
    const char *replacement;
  } rules[] = {
    { SKIP_CODE "\\*\\*(.+?)\\*\\*", "<b>\\1</b>" },
    { SKIP_CODE "\\*(\\w[^*]*)\\*", "<i>\\1</i>" },
    { SKIP_CODE "\\[([^]]+)\\]\\(([^)]+)\\)", "<a href=\"\\2\">\\1</a>" },
    { "`([^`]+)`", "<tt>\\1</tt>" },
  };
  char *markup = g_strdup (escaped);

  for (size_t i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (rules[i].pattern, 0, 0, NULL);
      g_autofree char *old = markup;

      markup = g_regex_replace (regex, old, -1, 0, rules[i].replacement, 0, NULL);
    }
  return markup;
}

static GtkWidget *
create_label (const Renderer *renderer, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_autofree char *markup = mark_up (escaped);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0F,
                                   "yalign", 0.0F, NULL);

  g_signal_connect_swapped (label, "activate-link", renderer->on_link, renderer->data);
  return label;
}

/* As GitHub makes it. */
static char *
make_anchor (const char *title)
{
  GString *anchor = g_string_new (NULL);

  for (; *title != '\0'; title++)
    if (g_ascii_isalnum (*title) || *title == '-' || *title == ' ')
      g_string_append_c (anchor, *title == ' ' ? '-' : g_ascii_tolower (*title));
  return g_string_free (anchor, FALSE);
}

static GtkWidget *
read_heading (Renderer *renderer)
{
  const char *line = *renderer->line++;
  size_t level = strspn (line, "#");
  const char *title = line + strspn (line, "# ");
  g_autofree char *anchor = make_anchor (title);
  GtkWidget *label = create_label (renderer, title);

  gtk_widget_set_name (label, anchor);
  gtk_widget_set_margin_top (label, level > 1 ? 12 : 0);
  if (level == 1)
    gtk_widget_add_css_class (label, "title-1");
  else
    gtk_widget_add_css_class (label, level == 2 ? "title-3" : "heading");
  return label;
}

static GtkWidget *
read_code (Renderer *renderer)
{
  g_autoptr (GString) code = g_string_new (NULL);
  GtkWidget *label;

  for (renderer->line++; *renderer->line != NULL && !g_str_has_prefix (*renderer->line, "```");
       renderer->line++)
    g_string_append_printf (code, "%s\n", *renderer->line);
  renderer->line += *renderer->line != NULL;

  label = g_object_new (GTK_TYPE_LABEL, "label", g_strchomp (code->str), "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "xalign", 0.0F, "selectable", TRUE, NULL);
  gtk_widget_set_css_classes (label, (const char *[]){ "monospace", "code", NULL });
  return label;
}

static void
add_table_row (const Renderer *renderer, GtkGrid *grid, int row, const char *line)
{
  g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", line + 1, 0, 0);

  for (int column = 0; cells[column] != NULL && cells[column + 1] != NULL; column++)
    {
      g_autoptr (GString) text = g_string_new (g_strstrip (cells[column]));
      GtkWidget *label;

      g_string_replace (text, "\\|", "|", 0);
      label = create_label (renderer, text->str);
      gtk_label_set_width_chars (GTK_LABEL (label), (int) MIN (text->len, MIN_CELL_CHARACTERS));
      if (row == 0)
        gtk_widget_add_css_class (label, "heading");
      gtk_grid_attach (grid, label, column, row, 1, 1);
    }
}

static GtkWidget *
read_table (Renderer *renderer)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 18, NULL);

  for (int row = 0; *renderer->line != NULL && **renderer->line == '|'; renderer->line++)
    if (!g_str_has_prefix (*renderer->line, "| ---"))
      add_table_row (renderer, grid, row++, *renderer->line);
  return GTK_WIDGET (grid);
}

static bool
starts_block (const char *line)
{
  return line == NULL || line[0] == '\0' || g_str_has_prefix (line, "```") ||
         g_regex_match_simple (ITEM_PATTERN, line, 0, 0);
}

/* Or one item of a list. */
static GtkWidget *
read_paragraph (Renderer *renderer)
{
  g_autoptr (GString) text = g_string_new (NULL);
  bool is_item = g_regex_match_simple (ITEM_PATTERN, *renderer->line, 0, 0);
  GtkWidget *label;

  do
    g_string_append_printf (text, "%s ", *renderer->line + strspn (*renderer->line, "> "));
  while (!starts_block (*++renderer->line));

  if (is_item && text->str[0] == '-')
    g_string_prepend (g_string_erase (text, 0, 1), "•");
  label = create_label (renderer, g_strchomp (text->str));
  gtk_widget_set_margin_start (label, is_item ? 12 : 0);
  return label;
}

GtkWidget *
tf_markdown_render (const char *text, GCallback on_link, void *data)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  Renderer renderer = {
    .box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12)),
    .line = lines,
    .on_link = on_link,
    .data = data,
  };

  for (const char *line; (line = *renderer.line) != NULL;)
    if (line[0] == '\0' || g_str_has_prefix (line, "!["))
      renderer.line++;
    else if (line[0] == '#')
      gtk_box_append (renderer.box, read_heading (&renderer));
    else if (g_str_has_prefix (line, "```"))
      gtk_box_append (renderer.box, read_code (&renderer));
    else if (line[0] == '|')
      gtk_box_append (renderer.box, read_table (&renderer));
    else
      gtk_box_append (renderer.box, read_paragraph (&renderer));
  return GTK_WIDGET (renderer.box);
}
