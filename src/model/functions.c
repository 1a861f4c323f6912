#include "model/functions.h"

static uint64_t
hash_function (TfText name, TfText module)
{
  return tf_hash_text (module.length > 0 ? tf_hash_text (0, module) : 0, name);
}

static TfText
intern (TfFunctions *functions, TfText text)
{
  uint32_t id = tf_names_add (&functions->texts, text);

  return functions->texts.texts.items[id];
}

uint32_t
tf_functions_find (const TfFunctions *functions, TfText name, TfText module)
{
  TfProbe probe = tf_index_probe (&functions->index, hash_function (name, module));
  uint32_t id;

  while (tf_probe_next (&probe, &id))
    if (tf_function_is (tf_functions_get (functions, id), name, module))
      return id;
  return TF_NONE;
}

uint32_t
tf_functions_add (TfFunctions *functions, TfText name, TfText module)
{
  uint32_t id = tf_functions_find (functions, name, module);

  if (id != TF_NONE)
    return id;

  /* Interning repairs the texts, which may make them those of a known function. */
  name = intern (functions, name);
  module = intern (functions, module);
  id = tf_functions_find (functions, name, module);
  if (id != TF_NONE)
    return id;

  id = tf_functions_get_count (functions);
  tf_vector_push (&functions->list, (TfFunction){ .name = name, .module = module });
  tf_index_insert (&functions->index, hash_function (name, module), id);
  return id;
}

void
tf_functions_add_batch (TfFunctions *functions, const TfText *names, size_t count, uint32_t *ids)
{
  const TfFunction *list = functions->list.items;
  TfProbe probes[TF_MAX_BATCH];

  for (size_t i = 0; i < count; i++)
    {
      probes[i] = tf_index_probe (&functions->index, hash_function (names[i], TF_TEXT ("")));
      tf_probe_prefetch (&probes[i]);
    }
  for (size_t i = 0; i < count; i++)
    if (tf_probe_next (&probes[i], &ids[i]))
      __builtin_prefetch (&list[ids[i]]);
    else
      ids[i] = TF_NONE;
  for (size_t i = 0; i < count; i++)
    if (ids[i] != TF_NONE)
      {
        __builtin_prefetch (list[ids[i]].name.data);
        __builtin_prefetch (tf_text_end (list[ids[i]].name));
      }
  for (size_t i = 0; i < count; i++)
    if (ids[i] == TF_NONE ||
        !tf_function_is (tf_functions_get (functions, ids[i]), names[i], TF_TEXT ("")))
      ids[i] = tf_functions_add (functions, names[i], TF_TEXT (""));
}

uint32_t
tf_functions_add_unknown (TfFunctions *functions, TfText module)
{
  TfText base = tf_text_after_last (module, '/');
  g_autofree char *bracketed = NULL;

  if (base.length == 0)
    base = TF_TEXT ("[unknown]");
  if (base.data[0] != '[' || base.data[base.length - 1] != ']')
    {
      bracketed = g_malloc (base.length + 2);
      bracketed[0] = '[';
      memcpy (bracketed + 1, base.data, base.length);
      bracketed[base.length + 1] = ']';
      base = (TfText){ bracketed, base.length + 2 };
    }
  return tf_functions_add (functions, base, module);
}

uint32_t
tf_functions_add_nameless (TfFunctions *functions, TfText module, uint64_t start)
{
  TfText base = tf_text_after_last (module, '/');
  g_autofree char *name = g_strdup_printf ("%.*s+0x%" G_GINT64_MODIFIER "x", (int) base.length,
                                           base.data, start);

  return tf_functions_add (functions, tf_text (name), module);
}

bool
tf_function_is_nameless (const TfFunction *function)
{
  TfText base = tf_text_after_last (function->module, '/');

  return base.length > 0 && tf_text_has_prefix (function->name, base) &&
         tf_text_has_prefix (tf_text_skip (function->name, base.length), TF_TEXT ("+0x"));
}

bool
tf_function_is_unknown (const TfFunction *function)
{
  TfText name = function->name;
  TfText base = tf_text_after_last (function->module, '/');

  if (name.length < 2 || name.data[0] != '[')
    return tf_function_is_nameless (function);
  return tf_text_equal (name, TF_TEXT ("[unknown]")) || tf_text_equal (name, base) ||
         tf_text_equal (tf_text_drop (tf_text_skip (name, 1), 1), base);
}

uint32_t
tf_functions_add_copy (TfFunctions *functions, const TfFunction *function)
{
  uint32_t id = tf_functions_add (functions, function->name, function->module);

  functions->list.items[id].is_inlined |= function->is_inlined;
  if (function->detail_start > 0)
    functions->list.items[id].detail_start = function->detail_start;
  if (function->file != NULL)
    tf_functions_set_file (functions, id, tf_text (function->file));
  return id;
}

void
tf_functions_set_file (TfFunctions *functions, uint32_t id, TfText file)
{
  TfFunction *function = &functions->list.items[id];

  if (function->file == NULL && file.length > 0)
    function->file = tf_names_intern (&functions->texts, file);
}

void
tf_functions_clear (TfFunctions *functions)
{
  tf_vector_clear (&functions->list);
  tf_index_clear (&functions->index);
  tf_names_clear (&functions->texts);
}

int
tf_function_compare (const TfFunction *a, const TfFunction *b)
{
  int order = strcmp (a->name.data, b->name.data);

  return order != 0 ? order : strcmp (a->module.data, b->module.data);
}
