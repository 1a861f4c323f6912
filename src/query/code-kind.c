#include "query/code-kind.h"

#include "base/i18n.h"

TfCodeKind
tf_function_get_code_kind (const TfFunction *function)
{
  TfText module = tf_text_after_last (function->module, '/');

  if (function->is_inlined || tf_text_has_suffix (function->name, TF_TEXT ("_[i]")))
    return TF_CODE_INLINED;
  if (tf_text_has_suffix (function->name, TF_TEXT ("_[k]")) ||
      tf_text_has_prefix (module, TF_TEXT ("[kernel")) ||
      tf_text_has_prefix (module, TF_TEXT ("vmlinux")) ||
      tf_text_has_suffix (module, TF_TEXT (".ko")) ||
      tf_text_find (module, TF_TEXT (".ko.")) != NULL)
    return TF_CODE_KERNEL;
  if (tf_text_has_suffix (function->name, TF_TEXT ("_[j]")) ||
      tf_text_has_suffix (module, TF_TEXT (".map")) ||
      tf_text_has_prefix (module, TF_TEXT ("jitted-")) ||
      tf_text_has_prefix (module, TF_TEXT ("[JIT")))
    return TF_CODE_JIT;
  return TF_CODE_USER;
}

const char *
tf_code_kind_get_name (TfCodeKind kind)
{
  const char *const names[TF_N_CODE_KINDS] = {
    [TF_CODE_USER] = C_ ("kind of code", "User"),
    [TF_CODE_KERNEL] = C_ ("kind of code", "Kernel"),
    /* Translators: code that is compiled just in time. */
    [TF_CODE_JIT] = C_ ("kind of code", "JIT"),
    [TF_CODE_INLINED] = C_ ("kind of code", "Inlined"),
  };

  return names[kind];
}

static bool
has_any_prefix (TfText text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (tf_text_has_prefix (text, tf_text (*prefixes)))
      return true;
  return false;
}

/* Some formats give a module only its base name. */
static bool
is_system_module (TfText module)
{
  static const char *const folders[] = { "/usr/lib/", "/usr/lib64/", "/usr/lib32/", "/lib/",
                                         "/lib64/",   "/system/",    "/apex/",      "/vendor/",
                                         "node:",     NULL };
  static const char *const names[] = { "[vdso]",     "[vsyscall]", "ld-linux",  "ld-musl",
                                       "libc.so",    "libc-2.",    "libc++",    "libstdc++",
                                       "libm.so",    "libm-2.",    "libdl.so",  "librt.so",
                                       "libpthread", "libgcc_s",   "libjvm.so", "libart.so",
                                       "libpython",  NULL };

  return has_any_prefix (module, folders) ||
         has_any_prefix (tf_text_after_last (module, '/'), names) ||
         (tf_text_find (module, TF_TEXT ("/lib/python")) != NULL &&
          tf_text_find (module, TF_TEXT ("-packages/")) == NULL);
}

static const char *const rust_crates[] = {
  "std::",        "core::",         "alloc::", "hashbrown::", "compiler_builtins::",
  "std_detect::", "panic_unwind::", NULL
};

/* Whether a type of Rust is a primitive, a parameter such as `T`, or of the standard library. */
static bool
is_standard_type (TfText type)
{
  static const char *const qualifiers[] = { "&", "[", "(", "*const ", "*mut ", "mut ", "dyn " };
  size_t length = 0;

  for (size_t i = 0; i < G_N_ELEMENTS (qualifiers);)
    {
      bool is_found = tf_text_has_prefix (type, tf_text (qualifiers[i]));

      type = tf_text_skip (type, is_found ? strlen (qualifiers[i]) : 0);
      i = is_found ? 0 : i + 1;
    }

  while (length < type.length && (g_ascii_isalnum (type.data[length]) || type.data[length] == '_'))
    length++;
  return has_any_prefix (type, rust_crates) ||
         !tf_text_has_prefix (tf_text_skip (type, length), TF_TEXT ("::"));
}

/* Rust calls a method `<TYPE>::name`, or `<TYPE as TRAIT>::name`. It is the standard library's only
 * if neither is the user's. */
static bool
is_standard_method (TfText name)
{
  bool has_standard_trait = true;
  size_t depth = 0;

  for (size_t i = 0; i < name.length; i++)
    {
      TfText rest = tf_text_skip (name, i);

      if (name.data[i] == '<')
        depth++;
      else if (depth == 1 && tf_text_has_prefix (rest, TF_TEXT (" as ")))
        has_standard_trait = has_any_prefix (tf_text_skip (rest, strlen (" as ")), rust_crates);
      else if (name.data[i] == '>' && name.data[i - 1] != '-' && --depth == 0)
        return has_standard_trait && tf_text_has_prefix (rest, TF_TEXT (">::")) &&
               is_standard_type (tf_text_skip (name, 1));
    }
  return false;
}

bool
tf_function_is_system (const TfFunction *function)
{
  static const char *const namespaces[] = { "__gnu_cxx::", "__libc_",  "__rust_",      "__rdl_",
                                            "__rustc::",   "java.",    "java/",        "javax.",
                                            "javax/",      "jdk.",     "jdk/",         "sun.",
                                            "sun/",        "android.", "com.android.", "runtime.",
                                            "syscall.",    NULL };

  if (tf_function_get_code_kind (function) == TF_CODE_KERNEL || is_system_module (function->module))
    return true;
  if (tf_text_has_prefix (function->name, TF_TEXT ("<")))
    return is_standard_method (function->name);

  /* The standard library of C++ is `std::` too. */
  return has_any_prefix (function->name, namespaces) ||
         has_any_prefix (function->name, rust_crates);
}
