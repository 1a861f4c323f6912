#include "import/shared/stacks.h"

#include "import/shared/words.h"

uint32_t
tf_reader_add_frame (TfReader *reader, TfFrameFacts facts)
{
  TfFunctions *functions = &reader->recording->functions;
  TfText module = facts.module.length > 0 ? tf_reader_use_name (reader, facts.module)
                                          : TF_TEXT ("");
  uint32_t function;

  if (facts.name.length == 0)
    return tf_functions_add_unknown (functions, module);

  function = tf_functions_add (functions, tf_reader_use_name (reader, facts.name), module);
  functions->list.items[function].is_inlined |= facts.is_inlined;
  facts.file = tf_reader_use_name (reader, facts.file);
  if (facts.file.length == 0)
    return function;

  /* A function has one file, and the lines of code that was inlined from another mean nothing
   * there. */
  tf_functions_set_file (functions, function, facts.file);
  if (!tf_text_equal (facts.file, tf_text (tf_functions_get (functions, function)->file)))
    return function;
  return tf_recording_add_frame (reader->recording, function,
                                 (uint32_t) CLAMP (facts.line, 0, INT32_MAX));
}

bool
tf_frame_facts_read_position (TfFrameFacts *facts, TfText position)
{
  TfText file;
  TfText digits;
  int64_t line;

  if (!tf_text_split_at_last (position, TF_TEXT (":"), &file, &digits) ||
      !tf_text_to_count (digits, &line))
    return false;

  facts->file = file;
  facts->line = line;
  if (tf_text_split_at_last (file, TF_TEXT (":"), &file, &digits) &&
      tf_text_to_count (digits, &line))
    {
      facts->file = file;
      facts->line = line;
    }
  return true;
}

uint32_t *
tf_recording_import_stacks (TfRecording *recording, const TfTree *tree, const uint32_t *frames)
{
  uint32_t *stacks = g_new (uint32_t, tf_tree_get_size (tree));

  stacks[TF_ROOT] = TF_ROOT;
  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    {
      uint32_t caller = stacks[tf_tree_get_parent (tree, node)];
      uint32_t frame = frames[tf_tree_get_key (tree, node)];

      stacks[node] = frame != TF_NONE ? tf_tree_add_child (&recording->stacks, caller, frame)
                                      : caller;
    }
  return stacks;
}

void
tf_recording_add_sample (TfRecording *recording, TfSample sample, uint32_t attributes)
{
  if (sample.weight <= 0)
    return;
  if (sample.stack == TF_ROOT)
    sample.stack = tf_tree_add_child (&recording->stacks, TF_ROOT,
                                      tf_functions_add_unknown (&recording->functions,
                                                                TF_TEXT ("")));
  if (attributes != TF_NONE)
    tf_sample_columns_set (&recording->sample_columns, TF_SAMPLE_COLUMN_ATTRIBUTES,
                           recording->samples.length, attributes);
  tf_vector_push (&recording->samples, sample);
}

void
tf_recording_add_weight (TfRecording *recording, uint32_t stack, uint16_t metric, int64_t weight)
{
  TfSample sample = tf_sample_new (stack);

  sample.metric = metric;
  sample.weight = weight;
  tf_recording_add_sample (recording, sample, TF_NONE);
}

bool
tf_reader_check_version (TfReader *reader, const char *format, int64_t version, int64_t first,
                         int64_t last)
{
  if (version >= first && version <= last)
    return true;
  /* Translators: %s is the name of a program. */
  return tf_reader_fail (
      reader, _ ("this is version %lld of the format of %s, and Tailfire knows only %lld to %lld"),
      (long long) version, format, (long long) first, (long long) last);
}
