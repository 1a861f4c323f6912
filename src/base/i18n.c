#include "base/i18n.h"

#include <locale.h>

void
tf_i18n_init (void)
{
  /* The override lets the programs find their translations before they are installed. */
  const char *directory = g_getenv ("TAILFIRE_LOCALE_DIR");

  setlocale (LC_ALL, "");

  /* Profiles and messages are UTF-8, which GLib would turn into question marks in the C locale. */
  if (g_str_equal (setlocale (LC_CTYPE, NULL), "C"))
    setlocale (LC_CTYPE, "C.UTF-8");

  bindtextdomain (GETTEXT_PACKAGE, directory != NULL ? directory : TF_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
