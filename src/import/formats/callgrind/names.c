#include "import/formats/callgrind/names.h"

#include "import/shared/words.h"

void
tf_callgrind_names_init (TfCallgrindNames *names)
{
  *names = (TfCallgrindNames){ 0 };
  tf_names_add (&names->texts, TF_TEXT (""));
}

void
tf_callgrind_names_clear (TfCallgrindNames *names)
{
  tf_names_clear (&names->texts);
  tf_keys_clear (&names->numbers);
  tf_ids_clear (&names->numbered);
  tf_keys_clear (&names->pairs);
  tf_vector_clear (&names->functions);
}

/* The second level of a recursion is called `walk'2`. */
static TfText
drop_level (TfText name)
{
  TfText function;
  TfText level;

  if (tf_text_split_at_last (name, TF_TEXT ("'"), &function, &level) && tf_text_is_digits (level))
    return function;
  return name;
}

static uint32_t
add_name (TfCallgrindNames *names, TfCallgrindKind kind, TfText text)
{
  if (kind == TF_CALLGRIND_FUNCTION)
    text = drop_level (text);
  if (tf_text_equal (text, TF_TEXT ("???")))
    return TF_CALLGRIND_NO_NAME;
  return tf_names_add (&names->texts, text);
}

/* Removes a number in brackets from the start of @text. */
static bool
take_number (TfText *text, int64_t *number)
{
  TfText rest = *text;

  if (!tf_text_take_prefix (&rest, TF_TEXT ("(")) || !tf_text_take_count (&rest, number) ||
      !tf_text_take_prefix (&rest, TF_TEXT (")")))
    return false;
  *text = tf_text_trim_start (rest);
  return true;
}

bool
tf_callgrind_names_read (TfCallgrindNames *names, TfCallgrindKind kind, TfText text, uint32_t *name)
{
  int64_t number;
  uint32_t slot;

  text = tf_text_trim (text);
  if (!take_number (&text, &number))
    {
      *name = add_name (names, kind, text);
      return true;
    }

  slot = tf_keys_add (&names->numbers, (uint64_t) number * TF_N_CALLGRIND_KINDS + kind);
  if (slot == names->numbered.length)
    tf_vector_push (&names->numbered, TF_NONE);
  if (text.length > 0)
    names->numbered.items[slot] = add_name (names, kind, text);

  *name = names->numbered.items[slot];
  if (*name != TF_NONE)
    return true;
  *name = TF_CALLGRIND_NO_NAME;
  return false;
}

TfCallgrindFunction
tf_callgrind_names_find_function (TfCallgrindNames *names, TfReader *reader, TfCallGraph *graph,
                                  uint32_t name, uint32_t module, uint32_t file)
{
  const TfText *texts = names->texts.texts.items;
  uint32_t index = tf_keys_add (&names->pairs, tf_key_from_pair (name, module));
  TfCallgrindFunction *function;

  if (index == names->functions.length)
    tf_vector_push (&names->functions, (TfCallgrindFunction){ .node = TF_NONE });

  function = &names->functions.items[index];
  if (function->node == TF_NONE ||
      (function->file == TF_CALLGRIND_NO_NAME && file != TF_CALLGRIND_NO_NAME))
    {
      TfFrameFacts facts = { .name = texts[name], .module = texts[module], .file = texts[file] };

      function->node = tf_call_graph_add_node (graph, tf_reader_add_frame (reader, facts));
      function->file = file;
    }
  return *function;
}
