/* The passes that rename, hide, match and focus on functions. */

#include "query/code-kind.h"
#include "query/shape-pass.h"
#include "query/strip-names.h"
#include "requests/merge-ids.h"

static uint32_t
step_rename (TfShapePass *pass, uint32_t parent, uint32_t frame, void *data)
{
  const uint32_t *renamed = data;

  return tf_tree_add_child (
      &pass->tree, parent,
      renamed[tf_recording_get_frame_function (pass->shape->recording, frame)]);
}

/* The function borrows @name. */
static void
set_name (TfFunction *function, const GString *name)
{
  if (name->len < function->detail_start ||
      memcmp (name->str, function->name.data, function->detail_start) != 0)
    function->detail_start = 0;
  function->name = (TfText){ name->str, name->len };
}

/* Returns the name without ids of each function that is a traced call, and NULL for the others. The
 * spans of requests have lost theirs already. The caller frees the list. */
static const char **
merge_ids_of_calls (const TfRecording *recording, TfNames *storage)
{
  uint32_t n_functions = tf_functions_get_count (&recording->functions);
  const char **merged = g_new0 (const char *, n_functions + 1);
  g_auto (TfKeys) functions = { 0 };
  TfUsedNames names = { 0 };

  for (size_t i = 0; i < recording->samples.length; i++)
    if (recording->samples.items[i].kind == TF_SAMPLE_CALL_START)
      {
        const TfFunction *function = tf_recording_get_function (recording,
                                                                recording->samples.items[i].stack);
        uint32_t index = tf_keys_add (&functions,
                                      (uint64_t) (function - recording->functions.list.items));

        if (index < names.length)
          names.items[index].n_uses++;
        else
          tf_vector_push (&names, (TfUsedName){ .text = function->name.data, .n_uses = 1 });
      }

  tf_merge_ids (&names, storage);
  for (size_t i = 0; i < functions.keys.length; i++)
    merged[functions.keys.items[i]] = names.items[i].text;
  tf_vector_clear (&names);
  return merged;
}

static void
strip_line (TfFunction *function, GString *storage)
{
  TfNamedLine found = tf_name_find_line (function->name);

  if (found.line == 0)
    return;
  g_string_append_len (g_string_truncate (storage, 0), function->name.data,
                       tf_text_end (found.file) - function->name.data);
  set_name (function, g_string_append_c (storage, ')'));
}

/* In another build, the same address is other code. */
static bool
has_doubtful_address (const TfFunction *function, const TfNames *rebuilt)
{
  return rebuilt->texts.length > 0 && tf_function_is_nameless (function) &&
         tf_names_find (rebuilt, tf_text_after_last (function->module, '/')) != TF_NONE;
}

/* The first pass, which also turns frames into functions. */
bool
tf_shape_pass_rename (TfShapePass *pass, GError **error)
{
  const TfFunctions *functions = &pass->shape->recording->functions;
  uint32_t *renamed = pass->shape->renamed = g_new (uint32_t,
                                                    tf_functions_get_count (functions) + 1);
  g_autoptr (GString) stripped = g_string_new (NULL);
  g_autoptr (GString) merged = g_string_new (NULL);
  g_autoptr (GString) without_ids = g_string_new (NULL);
  g_autoptr (GString) without_line = g_string_new (NULL);
  g_auto (TfNames) rebuilt = tf_modules_list_rebuilt (&pass->shape->recording->modules);
  g_auto (TfNames) storage = { 0 };
  g_autofree const char **calls = pass->query->merges_ids
                                      ? merge_ids_of_calls (pass->shape->recording, &storage)
                                      : NULL;
  bool strips = pass->query->strips_templates;
  bool merges = pass->query->merges_lambdas;

  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      TfFunction function = *tf_functions_get (functions, i);

      if (calls != NULL && calls[i] != NULL)
        set_name (&function, g_string_assign (without_ids, calls[i]));
      if (strips && memchr (function.name.data, '<', function.name.length) != NULL)
        {
          tf_strip_templates (stripped, function.name, "");
          set_name (&function, stripped);
        }
      if (merges)
        {
          tf_strip_lambda_number (merged, function.name);
          set_name (&function, merged);
        }
      if (pass->query->merges_lines)
        strip_line (&function, without_line);
      if (has_doubtful_address (&function, &rebuilt))
        renamed[i] = tf_functions_add_unknown (&pass->shape->own_functions, function.module);
      else
        renamed[i] = tf_functions_add_copy (&pass->shape->own_functions, &function);
    }
  pass->shape->functions = &pass->shape->own_functions;
  tf_shape_pass_rewrite (pass, step_rename, renamed);
  return true;
}

/* Marks the functions whose name, or for --hide-module whose module, matches @regex, which is a
 * value of @option. */
static bool
mark_matches (TfShapePass *pass, const GRegex *regex, TfOption option, bool *is_marked,
              GError **error)
{
  const TfFunctions *functions = pass->shape->functions;

  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      const TfFunction *function = tf_functions_get (functions, i);
      TfText text = option == TF_OPTION_HIDE_MODULE ? function->module : function->name;

      if (g_cancellable_set_error_if_cancelled (pass->cancellable, error))
        return false;
      if (!is_marked[i] && text.length > 0 && !tf_regex_match (regex, text, &is_marked[i], error))
        {
          g_prefix_error (error, "--%s: ", tf_option_get_info (option)->name);
          return false;
        }
    }
  return true;
}

/* The same for each of @regexes, which may be NULL. */
static bool
mark_all_matches (TfShapePass *pass, const GPtrArray *regexes, TfOption option, bool *is_marked,
                  GError **error)
{
  for (guint i = 0; regexes != NULL && i < regexes->len; i++)
    if (!mark_matches (pass, regexes->pdata[i], option, is_marked, error))
      return false;
  return true;
}

static uint32_t
step_hide (TfShapePass *pass, uint32_t parent, uint32_t function, void *data)
{
  const bool *is_hidden = data;

  return is_hidden[function] ? parent : tf_tree_add_child (&pass->tree, parent, function);
}

bool
tf_shape_pass_hide (TfShapePass *pass, GError **error)
{
  bool hides_system = pass->query->hides_system_code;
  g_autofree bool *is_hidden = NULL;

  if (!hides_system && pass->query->hidden_names == NULL && pass->query->hidden_modules == NULL)
    return true;

  is_hidden = g_new0 (bool, tf_functions_get_count (pass->shape->functions) + 1);
  for (uint32_t i = 0; hides_system && i < tf_functions_get_count (pass->shape->functions); i++)
    is_hidden[i] = tf_function_is_system (tf_functions_get (pass->shape->functions, i));
  if (!mark_all_matches (pass, pass->query->hidden_names, TF_OPTION_HIDE, is_hidden, error) ||
      !mark_all_matches (pass, pass->query->hidden_modules, TF_OPTION_HIDE_MODULE, is_hidden,
                         error))
    return false;
  tf_shape_pass_rewrite (pass, step_hide, is_hidden);
  tf_shape_pass_move_emptied (pass, "[hidden]");
  return true;
}

static uint32_t
step_match (TfShapePass *pass, uint32_t parent, uint32_t function, void *data)
{
  const uint32_t *matches = data;

  return tf_tree_add_child (&pass->tree, parent, matches[function]);
}

/* Lets the first function of each name stand for those in matching modules. This comes after
 * hiding, so that each input's frames are hidden by their own paths. */
bool
tf_shape_pass_match (TfShapePass *pass, GError **error)
{
  TfShape *shape = pass->shape;
  uint32_t count = tf_functions_get_count (shape->functions);
  g_auto (TfFunctions) distinct = { 0 };
  g_auto (TfIds) firsts = { 0 }; /* the shape's function for each of those */
  g_autofree uint32_t *matches = NULL;

  if (pass->modules == NULL)
    return true;

  matches = g_new (uint32_t, count + 1);
  for (uint32_t i = 0; i < count; i++)
    {
      const TfFunction *function = tf_functions_get (shape->functions, i);
      uint32_t id = tf_functions_add (&distinct, function->name,
                                      tf_module_map_get (pass->modules, function->module));

      if (id >= firsts.length)
        tf_vector_push (&firsts, i);
      matches[i] = firsts.items[id];
      shape->own_functions.list.items[matches[i]].is_inlined |= function->is_inlined;
    }

  for (uint32_t i = 0; i < tf_functions_get_count (&shape->recording->functions); i++)
    shape->renamed[i] = matches[shape->renamed[i]];
  tf_shape_pass_rewrite (pass, step_match, matches);
  return true;
}

static uint32_t
step_focus (TfShapePass *pass, uint32_t parent, uint32_t function, void *data)
{
  const bool *is_match = data;

  return parent == TF_ROOT && !is_match[function]
             ? TF_ROOT
             : tf_tree_add_child (&pass->tree, parent, function);
}

bool
tf_shape_pass_focus (TfShapePass *pass, GError **error)
{
  g_autofree bool *is_match = NULL;

  if (pass->query->focus == NULL)
    return true;

  is_match = g_new0 (bool, tf_functions_get_count (pass->shape->functions) + 1);
  if (!mark_matches (pass, pass->query->focus, TF_OPTION_FOCUS, is_match, error))
    return false;
  tf_shape_pass_rewrite (pass, step_focus, is_match);
  tf_shape_pass_move_emptied (pass, NULL);
  return true;
}
