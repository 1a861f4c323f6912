#include "render/short-name.h"

#include "query/strip-names.h"

/* More than fits a row, on either side of the own name's start. */
#define MAX_BYTES 400

#define RUST_HASH_LENGTH 16

/* What compilers append to the name of a function that they cloned or split. */
static bool
is_clone_suffix (TfText text)
{
  static const char *const suffixes[] = { ".isra",      ".part.", ".cold",
                                          ".constprop", ".llvm.", ".lto_priv" };

  for (size_t i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (tf_text_has_prefix (text, tf_text (suffixes[i])))
      return true;
  return tf_text_has_prefix (text, TF_TEXT ("::h")) &&
         text.length == strlen ("::h") + RUST_HASH_LENGTH &&
         strspn (text.data + strlen ("::h"), "0123456789abcdef") == RUST_HASH_LENGTH;
}

/* Parameters follow a name directly, and a location follows a space. Go's `pkg.(*T).f`,
 * `(anonymous namespace)` and `operator()` are parts of names. */
static bool
ends_name (TfText before, TfText rest)
{
  if (before.length == 0)
    return false;
  if (rest.data[0] == '(')
    return !tf_text_has_suffix (before, TF_TEXT (".")) &&
           !tf_text_has_suffix (before, TF_TEXT ("operator")) &&
           !tf_text_has_prefix (rest, TF_TEXT ("(anonymous"));
  return tf_text_has_prefix (rest, TF_TEXT (" (")) || is_clone_suffix (rest);
}

/* The frames of a build are named after source files. */
static bool
is_file_extension (TfText rest)
{
  static const char *const extensions[] = { ".c",   ".cc",  ".cpp", ".cxx", ".h",  ".hh",
                                            ".hpp", ".hxx", ".inc", ".inl", ".tcc" };

  for (size_t i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (tf_text_equal (rest, tf_text (extensions[i])))
      return true;
  return false;
}

static size_t
measure_separator (TfText rest)
{
  if (rest.length > 2 &&
      (tf_text_has_prefix (rest, TF_TEXT ("::")) || tf_text_has_prefix (rest, TF_TEXT ("] "))))
    return 2;
  return rest.length > 1 && (rest.data[0] == '.' || rest.data[0] == '/') &&
         !tf_is_digit (rest.data[1]) && !is_file_extension (rest);
}

/* Go's type arguments, `[...]` or `[go.shape.int]`, belong to the name before them. */
static size_t
measure_atom (TfText rest)
{
  size_t depth = 0;

  if (!tf_text_has_prefix (rest, TF_TEXT ("[...]")) &&
      !tf_text_has_prefix (rest, TF_TEXT ("[go.shape.")))
    return 1;
  for (size_t i = 0; i < rest.length; i++)
    if (rest.data[i] == '[')
      depth++;
    else if (rest.data[i] == ']' && --depth == 0)
      return i + 1;
  return rest.length;
}

/* `:id` or `{id}` in the route of a request tells nothing by itself. */
static bool
starts_with_parameter (TfText rest)
{
  return tf_text_has_prefix (rest, TF_TEXT ("/:")) || tf_text_has_prefix (rest, TF_TEXT ("/{")) ||
         tf_text_has_prefix (rest, TF_TEXT ("/<"));
}

static TfText
find_own_name (TfText name)
{
  TfText own = { name.data, 0 };

  /* A module in brackets stands for an unknown function, and has no parts. */
  if (tf_text_has_prefix (name, TF_TEXT ("[")) && tf_text_find (name, TF_TEXT ("] ")) == NULL)
    return name;

  /* Of `libfoo.so+0x1a0`, only the address differs from that of its neighbours. */
  if (tf_text_has_prefix (tf_text_after_last (name, '+'), TF_TEXT ("0x")) &&
      !tf_text_contains (name, '$'))
    return tf_text_after_last (name, '+');

  while (name.length > 0 && !ends_name (own, name))
    {
      size_t separator = starts_with_parameter (name) ? 0 : measure_separator (name);

      name = tf_text_skip (name, separator > 0 ? separator : measure_atom (name));
      while (separator == 0 && name.length > 0 && g_ascii_isalnum (name.data[0]))
        name = tf_text_skip (name, 1);
      own = separator > 0 ? (TfText){ name.data, 0 } : tf_text_between (own.data, name.data);
    }
  return own;
}

static size_t
align_to_character (const GString *text, size_t offset)
{
  while (offset < text->len && ((uint8_t) text->str[offset] & 0xc0) == 0x80)
    offset++;
  return MIN (offset, text->len);
}

static bool
starts_longer_word (TfText suffix)
{
  size_t length = strlen (".cold");

  return tf_text_has_prefix (suffix, TF_TEXT (".cold")) && suffix.length > length &&
         suffix.data[length] != '.';
}

TfText
tf_name_drop_suffix (TfText name)
{
  TfText version = tf_text_after_last (name, '@');

  if (version.length < name.length &&
      (tf_text_has_prefix (version, TF_TEXT ("GLIBC")) ||
       tf_text_has_suffix (tf_text_drop (name, version.length), TF_TEXT ("@@"))))
    for (name = tf_text_drop (name, version.length);
         name.length > 1 && tf_text_has_suffix (name, TF_TEXT ("@"));)
      name.length--;

  /* Such a suffix ends in a number, or is `.cold`. In a dotted name, others may be words. */
  if (name.length == 0 ||
      !(tf_is_digit (tf_text_end (name)[-1]) || tf_text_has_suffix (name, TF_TEXT (".cold"))))
    return name;
  for (size_t i = 1; i < name.length; i++)
    if (name.data[i] == '.')
      return is_clone_suffix (tf_text_skip (name, i)) &&
                     !starts_longer_word (tf_text_skip (name, i))
                 ? (TfText){ name.data, i }
                 : name;
  return name;
}

TfText
tf_name_shorten (GString *compact, TfText name)
{
  TfText own;
  size_t start;

  tf_strip_templates (compact, name, "<…>");
  own = find_own_name ((TfText){ compact->str, compact->len });

  /* Python's `<module>` and its like are names, and no template arguments. */
  if (tf_text_equal (own, TF_TEXT ("<…>")))
    {
      g_string_append_len (g_string_truncate (compact, 0), name.data, (gssize) name.length);
      own = find_own_name ((TfText){ compact->str, compact->len });
    }
  start = (size_t) (own.data - compact->str);

  if (compact->len > start + MAX_BYTES)
    g_string_append (g_string_truncate (compact, align_to_character (compact, start + MAX_BYTES)),
                     "…");
  if (start > MAX_BYTES)
    {
      size_t cut = align_to_character (compact, start - MAX_BYTES);

      g_string_prepend (g_string_erase (compact, 0, (gssize) cut), "…");
      start = start - cut + strlen ("…");
    }
  return (TfText){ compact->str + start, MIN (own.length, compact->len - start) };
}
