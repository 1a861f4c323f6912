#include "symbols/demangle.h"

#include <glib.h>

/* glibc declares it too, and otherwise. */
#define HAVE_DECL_BASENAME 1
#if __has_include(<libiberty/demangle.h>)
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif

char *
tf_demangle (const char *symbol, bool has_parameters)
{
  const char *suffix = symbol + strcspn (symbol, "@");
  g_autofree char *mangled = g_strndup (symbol, (size_t) (suffix - symbol));
  g_autofree char *name =
      symbol[0] == '_'
          ? cplus_demangle (mangled, DMGL_AUTO | (has_parameters ? DMGL_PARAMS | DMGL_ANSI : 0))
          : NULL;

  /* A version goes, as it does in perf. */
  return name != NULL ? g_strconcat (name, g_str_equal (suffix, "@plt") ? suffix : "", NULL)
                      : g_strdup (symbol);
}
