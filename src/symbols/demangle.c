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
  int options = has_parameters ? DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI : DMGL_AUTO;
  g_autofree char *name = symbol[0] == '_' ? cplus_demangle (mangled, options) : NULL;

  if (name == NULL)
    return g_strdup (symbol);

  /* A version such as `@GLIBCXX_3.4` is dropped, as perf drops it. */
  return g_strconcat (name, g_str_equal (suffix, "@plt") ? suffix : "", NULL);
}

bool
tf_symbol_is_of_function (const char *symbol, const char *function)
{
  static const char *const marks[] = { ".isra.", ".constprop.", ".lto_priv.", ".llvm.", "@" };

  if (!g_str_has_prefix (symbol, function))
    return false;
  symbol += strlen (function);
  for (size_t i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_str_has_prefix (symbol, marks[i]))
      return true;
  return symbol[0] == '\0';
}
