#include "base/shell.h"

#include "base/text.h"

#define PLAIN_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-./:,+@"

/* A clipboard holds only UTF-8, and a terminal acts on control characters. */
static void
append_escaped (GString *command, const char *word)
{
  g_string_append (command, "$'");
  for (; *word != '\0'; word++)
    if (strchr (PLAIN_CHARACTERS, *word) != NULL)
      g_string_append_c (command, *word);
    else
      g_string_append_printf (command, "\\%03o", (unsigned char) *word);
  g_string_append_c (command, '\'');
}

static void
append_quoted (GString *command, const char *word)
{
  g_autofree char *quoted = NULL;

  if (!tf_text_is_clean (tf_text (word)))
    {
      append_escaped (command, word);
      return;
    }
  if (word[0] == '\0' || word[strspn (word, PLAIN_CHARACTERS)] != '\0')
    quoted = g_shell_quote (word);
  g_string_append (command, quoted != NULL ? quoted : word);
}

void
tf_shell_append_word (GString *command, const char *word)
{
  if (command->len > 0)
    g_string_append_c (command, ' ');
  append_quoted (command, word);
}

void
tf_shell_append_input (GString *command, const char *input)
{
  bool is_like_option = input[0] == '-' && input[1] != '\0';
  g_autofree char *word = g_strconcat (is_like_option ? "./" : "", input, NULL);

  tf_shell_append_word (command, word);
}

void
tf_shell_append_option (GString *command, const char *name, const char *value)
{
  g_string_append_printf (command, " --%s=", name);
  append_quoted (command, value);
}
