#include "import/formats/perf/binary-report.h"

/* Even a binary with symbols has a few nameless addresses. */
#define MIN_MISSING_SHARE 0.01
#define MAX_LISTED_MODULES 5

static bool
is_other_build (const TfBinary *binary)
{
  return binary->has_other_build && binary->found_path == NULL;
}

static bool
is_missed (TfBinaryUse use, size_t n_stacks)
{
  const TfBinary *binary = use.binary;

  if (binary->kind == TF_BINARY_VDSO || use.n_unknown == 0)
    return false;
  if (is_other_build (binary))
    return true;
  return (binary->is_stripped || binary->symbols.symbols.length == 0) &&
         (double) use.n_unknown >= MIN_MISSING_SHARE * (double) n_stacks;
}

static TfModuleKind
get_kind (const TfBinary *binary)
{
  if (binary->kind == TF_BINARY_JIT)
    return TF_MODULE_JIT;
  if (binary->kind == TF_BINARY_KERNEL || binary->kind == TF_BINARY_KERNEL_MODULE)
    return TF_MODULE_KERNEL;
  return TF_MODULE_PROGRAM;
}

static TfSymbolSupply
get_supply (const TfBinary *binary, const TfBinary *kernel)
{
  if (binary->kind == TF_BINARY_KERNEL_MODULE && kernel != NULL && kernel->shift == 0)
    binary = kernel;

  if (is_other_build (binary))
    return TF_SUPPLY_OTHER_BUILD;
  if (binary->is_stripped)
    return TF_SUPPLY_EXPORTED_SYMBOLS;
  if (binary->has_lines)
    return TF_SUPPLY_LINES;
  return binary->symbols.symbols.length > 0 ? TF_SUPPLY_SYMBOLS : TF_SUPPLY_NOTHING;
}

static void
add_module (TfRecording *recording, const TfBinary *binary, const TfBinary *kernel, bool is_missed)
{
  g_autofree char *build_id = tf_build_id_to_text (binary->build_id);

  tf_modules_add (&recording->modules,
                  (TfModule){
                      .path = binary->path,
                      .build_id = build_id,
                      .binary = binary->kind == TF_BINARY_ELF ? binary->found_path : NULL,
                      .debug_file = binary->debug_path,
                      .kind = get_kind (binary),
                      .supply = get_supply (binary, kernel),
                      .is_missed = is_missed,
                  });
}

static const char *
get_remedy (TfModuleKind kind)
{
  if (kind == TF_MODULE_JIT)
    return _ (
        "Let the runtime write its perf map, and keep it in /tmp or in a folder named by --symbols.");
  if (kind == TF_MODULE_KERNEL)
    return _ (
        "Put a copy of that machine’s /proc/kallsyms, made as root, in a folder named by --symbols.");
  return _ (
      "Install the debug symbols, download them with --debuginfod, or name a folder of binaries with --symbols or --sysroot.");
}

static void
append_name (GString *names, const TfBinary *binary)
{
  g_autofree char *name = tf_text_repair (tf_text_after_last (tf_text (binary->path), '/'));

  g_string_append (names, names->len > 0 ? ", " : "");
  if (binary->download_error != NULL)
    /* Translators: a file, and why its symbols could not be downloaded. */
    g_string_append_printf (names, _ ("%s (not downloaded: %s)"), name,
                            binary->download_error->message);
  else if (is_other_build (binary))
    g_string_append_printf (names, _ ("%s (only another build was found)"), name);
  else
    g_string_append (names, name);
}

static int
compare_uses (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfBinaryUse *) b)->n_unknown, ((const TfBinaryUse *) a)->n_unknown);
}

void
tf_report_binaries (TfReader *reader, TfBinaryUses *uses, const TfBinary *kernel, size_t n_stacks)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) remedies = g_string_new (NULL);
  size_t n_missed = 0;

  tf_vector_sort (uses, compare_uses, NULL);
  for (size_t i = 0; i < uses->length; i++)
    {
      const TfBinary *binary = uses->items[i].binary;
      const char *remedy = get_remedy (get_kind (binary));
      bool lacks_symbols = is_missed (uses->items[i], n_stacks);

      if (binary->kind != TF_BINARY_NAMED)
        add_module (reader->recording, binary, kernel, lacks_symbols);
      if (!lacks_symbols || n_missed++ >= MAX_LISTED_MODULES)
        continue;
      append_name (names, binary);
      if (strstr (remedies->str, remedy) == NULL)
        g_string_append_printf (remedies, "%s%s", remedies->len > 0 ? " " : "", remedy);
    }

  if (n_missed == 0)
    return;
  if (n_missed > MAX_LISTED_MODULES)
    g_string_append (names, ", …");
  /* Translators: %s lists files. */
  tf_reader_warn (reader, _ ("symbols are missing for %s"), names->str);
  tf_warnings_add (&reader->recording->notes, "%s", remedies->str);
}
