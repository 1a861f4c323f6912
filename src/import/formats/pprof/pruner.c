#include "import/formats/pprof/pruner.h"

/* A pattern is from the file, and must not take for ever. */
#define LIMIT "(*LIMIT_MATCH=100000)"

static GRegex *
compile (TfText pattern, TfReader *reader)
{
  g_autofree char *clean = tf_text_repair (pattern);
  g_autofree char *anchored = g_strconcat (LIMIT "^(?:", clean, ")$", NULL);
  GRegex *regex = pattern.length > 0 ? g_regex_new (anchored, 0, 0, NULL) : NULL;

  if (regex == NULL && pattern.length > 0)
    tf_reader_warn (reader,
                    _ ("its pattern of frames to drop or keep is not valid, and is ignored"));
  return regex;
}

void
tf_pruner_init (TfPruner *pruner, TfText drop, TfText keep, TfReader *reader)
{
  pruner->drop = compile (drop, reader);
  pruner->keep = compile (keep, reader);
}

/* pprof matches a name without its parameters. */
static TfText
simplify (TfText name)
{
  name = tf_text_skip (name, tf_text_has_prefix (name, TF_TEXT (".")));
  for (size_t i = 0; i < name.length; i++)
    {
      TfText before = { name.data, i };

      if (name.data[i] == '(' && !tf_text_has_suffix (before, TF_TEXT ("operator")) &&
          !tf_text_has_prefix (tf_text_skip (name, i), TF_TEXT ("(anonymous namespace)")))
        return before;
    }
  return name;
}

static bool
matches (const GRegex *regex, TfText name)
{
  return regex != NULL &&
         g_regex_match_full (regex, name.data, (gssize) name.length, 0, 0, NULL, NULL);
}

static bool
is_dropped (TfPruner *pruner, const TfRecording *recording, uint32_t frame)
{
  uint32_t function = tf_recording_get_frame_function (recording, frame);

  while (pruner->is_dropped.length <= function)
    {
      TfText name = simplify (
          tf_functions_get (&recording->functions, (uint32_t) pruner->is_dropped.length)->name);

      tf_vector_push (&pruner->is_dropped,
                      matches (pruner->drop, name) && !matches (pruner->keep, name));
    }
  return pruner->is_dropped.items[function];
}

void
tf_pruner_cut (TfPruner *pruner, const TfRecording *recording, TfIds *frames)
{
  size_t first_kept = frames->length;

  if (pruner->drop == NULL)
    return;
  while (first_kept > 0 && is_dropped (pruner, recording, frames->items[first_kept - 1]))
    first_kept--;
  while (first_kept > 0 && !is_dropped (pruner, recording, frames->items[first_kept - 1]))
    first_kept--;

  frames->length -= first_kept;
  memmove (frames->items, frames->items + first_kept, frames->length * sizeof *frames->items);
}

void
tf_pruner_clear (TfPruner *pruner)
{
  g_clear_pointer (&pruner->drop, g_regex_unref);
  g_clear_pointer (&pruner->keep, g_regex_unref);
  tf_vector_clear (&pruner->is_dropped);
}
