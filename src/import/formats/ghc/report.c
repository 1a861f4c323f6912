/* The report that a Haskell program writes with +RTS -p or -P. Its second table is the tree, with
 * one space for each level.
 *
 *                                        individual    inherited
 *   COST CENTRE MODULE SRC   no. entries %time %alloc  %time %alloc  ticks  bytes
 *    main       Main   A.hs  336       1   2.6    0.0  100.0  100.0    510   4560
 */

#include "import/formats/ghc/cost-centre.h"
#include "import/shared/line-reader.h"

/* The last two are only there with -P. */
enum {
  COLUMN_NUMBER,
  COLUMN_ENTRIES,
  COLUMN_TIME_PERCENT,
  COLUMN_ALLOC_PERCENT,
  COLUMN_INHERITED_TIME,
  COLUMN_INHERITED_ALLOC,
  COLUMN_TICKS,
  COLUMN_BYTES,
  N_COLUMNS,
};

#define TITLE "Time and Allocation Profiling Report"
#define TICK_DECIMALS 3

typedef struct {
  TfReader reader;
  TfDecimal total_ticks;
  TfDecimal total_bytes;
  int64_t n_bytes_seen;

  bool is_before_tree;
  size_t n_columns; /* 0 outside the tree */
  TfIds stacks;     /* for each level */
} Report;

static void
add_samples (Report *self, uint32_t stack, const TfDecimal *numbers)
{
  TfRecording *recording = self->reader.recording;
  TfSample ticks = tf_sample_new (stack);

  if (self->n_columns == N_COLUMNS)
    {
      tf_recording_add_weight (recording, stack, TF_GHC_METRIC_TICKS,
                               tf_decimal_scale (numbers[COLUMN_TICKS], 0));
      tf_recording_add_weight (recording, stack, TF_GHC_METRIC_ALLOCATED,
                               tf_decimal_scale (numbers[COLUMN_BYTES], 0));
      self->n_bytes_seen = tf_add_weights (self->n_bytes_seen,
                                           tf_decimal_scale (numbers[COLUMN_BYTES], 0));

      return;
    }

  ticks.decimals = TICK_DECIMALS;
  ticks.weight = tf_weight_from_double (tf_decimal_to_double (numbers[COLUMN_TIME_PERCENT]) / 100 *
                                        tf_decimal_to_double (self->total_ticks) *
                                        (double) tf_power_of_ten (TICK_DECIMALS));
  tf_recording_add_sample (recording, ticks, TF_NONE);
  tf_recording_add_weight (recording, stack, TF_GHC_METRIC_ALLOCATED,
                           tf_weight_from_double (
                               tf_decimal_to_double (numbers[COLUMN_ALLOC_PERCENT]) / 100 *
                               tf_decimal_to_double (self->total_bytes)));
}

/* The columns line up by characters, and the source may hold spaces, so only words are counted. */
static bool
read_row (Report *self, TfText line)
{
  size_t depth = line.length - tf_text_trim_start (line).length;
  TfText label = tf_text_take_word (&line);
  TfText module = tf_text_take_word (&line);
  TfDecimal numbers[N_COLUMNS] = { 0 };
  uint32_t stack;

  for (size_t i = self->n_columns; i-- > 0;)
    if (!tf_decimal_parse (tf_text_take_last_word (&line), &numbers[i]))
      return false;
  if (depth > self->stacks.length)
    return false;

  stack = tf_tree_add_child (&self->reader.recording->stacks,
                             depth > 0 ? self->stacks.items[depth - 1] : TF_ROOT,
                             tf_ghc_add_cost_centre (&self->reader, label, module,
                                                     tf_text_trim (line)));
  self->stacks.length = depth;
  tf_vector_push (&self->stacks, stack);
  add_samples (self, stack, numbers);
  return true;
}

static void
start_tree (Report *self, TfText heading)
{
  self->n_columns = tf_text_has_suffix (heading, TF_TEXT ("bytes")) ? N_COLUMNS : COLUMN_TICKS;
  self->is_before_tree = false;
  if (self->n_columns < N_COLUMNS)
    tf_recording_set_fact (
        self->reader.recording, TF_FACT_ESTIMATE,
        tf_text (_ (
            "the report has only rounded percentages, so the weights are estimates; +RTS -P gives exact ones")));
}

static bool
read_line (TfReader *reader, TfText line)
{
  Report *self = (Report *) reader;
  TfText text = tf_text_trim (line);
  TfText before;
  TfText after;

  if (text.length == 0)
    return true;
  if (self->n_columns > 0 && read_row (self, line))
    return true;
  if (tf_text_find (text, TF_TEXT (TITLE)) != NULL)
    self->n_columns = 0;
  if (self->n_columns > 0)
    return false;

  if (tf_text_has_prefix (text, TF_TEXT ("total time")) &&
      tf_text_split (text, TF_TEXT ("("), &before, &after))
    return tf_text_to_grouped_decimal (tf_text_take_word (&after), &self->total_ticks);
  if (tf_text_has_prefix (text, TF_TEXT ("total alloc")) &&
      tf_text_split (text, TF_TEXT ("="), &before, &after))
    return tf_text_to_grouped_decimal (tf_text_take_word (&after), &self->total_bytes);

  self->is_before_tree |= tf_text_has_prefix (text, TF_TEXT ("individual"));
  if (self->is_before_tree && tf_text_has_prefix (text, TF_TEXT ("COST CENTRE")))
    start_tree (self, text);
  return true;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_feed_lines (reader, text, at_end, read_line);
}

static void
finish (TfReader *reader)
{
  const Report *self = (Report *) reader;
  bool lacks_rows = self->n_columns == N_COLUMNS &&
                    self->n_bytes_seen < tf_decimal_scale (self->total_bytes, 0);

  tf_reader_finish_lines (reader, self->n_columns == 0 || lacks_rows ? TF_ENDING_MISSING
                                                                     : TF_ENDING_UNMARKED);
}

static void
init (TfReader *reader)
{
  tf_ghc_add_metrics (reader->recording);
}

static void
clear (TfReader *reader)
{
  tf_ids_clear (&((Report *) reader)->stacks);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_bool (tf_head_find_line (head, TF_TEXT ("total time"), NULL) &&
                                   tf_text_find (head, TF_TEXT (TITLE)) != NULL);
}

const TfFormat tf_format_ghc_prof = {
  .name = "ghc-prof",
  .reader_size = sizeof (Report),
  .other_layout = &tf_format_ghc_prof_json,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
