#include "messages.h"

#include "base/i18n.h"
#include "base/text.h"

#include <stdio.h>

static void
print_message (const char *kind, const char *message)
{
  g_autofree char *clean = tf_text_repair (tf_text (message));

  fprintf (stderr, "tailfire-cli: %s%s\n", kind, clean);
}

void
tf_command_note (const char *message)
{
  print_message (_ ("note: "), message);
}

void
tf_command_warn (const TfWarnings *warnings)
{
  g_auto (GStrv) messages = tf_warnings_list (warnings);

  for (size_t i = 0; messages[i] != NULL; i++)
    print_message (_ ("warning: "), messages[i]);
}

void
tf_command_complain (const char *message)
{
  print_message ("", message);
}
