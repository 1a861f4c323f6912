#include "model/modules.h"

#include "base/i18n.h"

static uint32_t
intern (TfModules *modules, const char **text)
{
  uint32_t id = tf_names_add (&modules->texts, tf_text (*text != NULL ? *text : ""));

  *text = modules->texts.texts.items[id].data;
  return id;
}

void
tf_modules_add (TfModules *modules, TfModule module)
{
  uint32_t path = intern (modules, &module.path);
  uint32_t build_id = intern (modules, &module.build_id);
  uint32_t index = tf_keys_add (&modules->keys, tf_key_from_pair (path, build_id));

  intern (modules, &module.binary);
  intern (modules, &module.debug_file);
  if (index < modules->list.length)
    modules->list.items[index].is_missed |= module.is_missed;
  else
    tf_vector_push (&modules->list, module);
}

void
tf_modules_clear (TfModules *modules)
{
  tf_vector_clear (&modules->list);
  tf_keys_clear (&modules->keys);
  tf_names_clear (&modules->texts);
}

bool
tf_modules_are_missed (const TfModules *modules)
{
  for (size_t i = 0; i < modules->list.length; i++)
    if (modules->list.items[i].is_missed)
      return true;
  return false;
}

/* Without build ids, files in two places may be two builds. */
TfNames
tf_modules_list_rebuilt (const TfModules *modules)
{
  g_autoptr (GHashTable) first_builds = g_hash_table_new (g_str_hash, g_str_equal);
  TfNames rebuilt = { 0 };

  for (size_t i = 0; i < modules->list.length; i++)
    {
      const TfModule *module = &modules->list.items[i];
      TfText name = tf_text_after_last (tf_text (module->path), '/');
      const char *build = module->build_id[0] != '\0' ? module->build_id : module->path;
      const char *first = g_hash_table_lookup (first_builds, name.data);

      if (first == NULL)
        g_hash_table_insert (first_builds, (char *) name.data, (char *) build);
      else if (!g_str_equal (first, build))
        tf_names_add (&rebuilt, name);
    }
  return rebuilt;
}

const char *
tf_module_describe_supply (const TfModule *module)
{
  switch (module->supply)
    {
    case TF_SUPPLY_LINES:
      return _ ("Symbols and source lines");
    case TF_SUPPLY_SYMBOLS:
      return _ ("Symbols, but no source lines");
    case TF_SUPPLY_EXPORTED_SYMBOLS:
      return _ ("Stripped: only exported symbols");
    case TF_SUPPLY_OTHER_BUILD:
      return _ ("Only another build was found");
    case TF_SUPPLY_NOTHING:
      break;
    }

  if (module->kind == TF_MODULE_JIT)
    return _ ("The runtime wrote no perf map");
  if (module->kind == TF_MODULE_KERNEL)
    return _ ("The kernel’s list of symbols, kallsyms, was not found");
  return _ ("The file was not found");
}
