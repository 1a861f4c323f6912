/* Translation, for the engine and both programs. */

#pragma once

#include <glib/gi18n-lib.h>

#define tf_ngettext(singular, plural, count) \
  dngettext (GETTEXT_PACKAGE, singular, plural, (unsigned long) (count))

/* Adopts the user's locale and finds the translations. Call it first in main(). */
void tf_i18n_init (void);
