#include "diagnosis/restatement.h"

#include <math.h>

/* Durations that differ by less than this share count as equal. */
#define TOLERANCE 0.05

/* A column with more levels than this is a measurement rather than a label. */
#define MAX_LABELS 8
#define MAX_LABEL_LENGTH 32

static bool
is_named_like_a_time (const char *text)
{
  static const char *const parts[] = { "duration", "latency", "elapsed", "time",
                                       "timing",   "slow",    "apdex" };
  static const char *const words[] = { "sla", "slo", NULL };
  static const char *const units[] = { "s",    "ms",      "us",     "ns", "sec",
                                       "secs", "seconds", "millis", NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);
  g_auto (GStrv) pieces = g_strsplit_set (lower, "._-", -1);

  for (size_t i = 0; i < G_N_ELEMENTS (parts); i++)
    if (strstr (lower, parts[i]) != NULL)
      return true;
  for (size_t i = 0; pieces[i] != NULL; i++)
    if (g_strv_contains (words, pieces[i]) ||
        (pieces[i + 1] == NULL && g_strv_contains (units, pieces[i])))
      return true;
  return false;
}

static bool
speaks_of_time (const TfAttributeColumn *column, const TfNames *texts)
{
  for (size_t i = 0; i < texts->texts.length; i++)
    if (texts->texts.items[i].length <= MAX_LABEL_LENGTH &&
        is_named_like_a_time (texts->texts.items[i].data))
      return true;
  return is_named_like_a_time (column->key);
}

/* Returns the level of each of the holder's rows, or TF_NONE, for the caller to free. */
static uint32_t *
list_levels (const TfAttributeColumn *column)
{
  const TfIds *rows = &column->holder->rows;
  uint32_t *levels = tf_ids_new_unset (rows->length);
  size_t position = 0;

  for (size_t i = 0; i < column->entries.length; i++)
    {
      while (rows->items[position] != column->entries.items[i].row)
        position++;
      levels[position] = column->entries.items[i].level;
    }
  return levels;
}

/* @unit is in microseconds. A whole number may have been rounded or cut off. */
static bool
is_duration_in_unit (const TfAttributeColumn *column, const TfSeries *durations,
                     const uint32_t *levels, double unit)
{
  size_t n_equal = 0;

  for (size_t i = 0; i < durations->length; i++)
    if (levels[durations->items[i].id] != TF_NONE)
      {
        double number = column->levels.items[levels[durations->items[i].id]].number;
        double duration = durations->items[i].value / unit;

        n_equal += fabs (number - duration) <= TOLERANCE * duration ||
                   (duration - number >= -0.5 && duration - number < 1 && number != 0 &&
                    number == floor (number));
      }
  return (double) n_equal >= 0.8 * (double) column->entries.length;
}

static bool
is_duration (const TfAttributeColumn *column, const TfSeries *durations, const uint32_t *levels)
{
  static const double units[] = { 1e-3, 1, 1e3, 1e6 };

  for (size_t i = 0; i < G_N_ELEMENTS (units); i++)
    if (is_duration_in_unit (column, durations, levels, units[i]))
      return true;
  return false;
}

/* Whether each value has a range of durations to itself. With @counts_absence, so must its lack. */
static TfRestatement
judge_buckets (const TfAttributeColumn *column, const TfSeries *durations, const uint32_t *levels,
               bool counts_absence)
{
  size_t n_values = column->levels.length + (counts_absence ? 1 : 0);
  size_t n_spans = counts_absence ? durations->length : column->entries.length;
  const TfPoint *longer = NULL;
  size_t n_changes = 0;
  bool has_tight_change = false;

  if (n_spans < TF_ENOUGH_REQUESTS || n_values < 2 || n_values > n_spans / 4)
    return TF_RESTATES_NOT;
  for (size_t i = 0; i < durations->length && n_changes < n_values; i++)
    {
      const TfPoint *point = &durations->items[i];

      if (levels[point->id] == TF_NONE && !counts_absence)
        continue;
      if (longer != NULL && levels[longer->id] != levels[point->id])
        {
          n_changes++;
          has_tight_change |= longer->value < (1 + TOLERANCE) * point->value;
        }
      longer = point;
    }

  if (n_changes != n_values - 1)
    return TF_RESTATES_NOT;
  return has_tight_change ? TF_RESTATES_SURELY : TF_RESTATES_MAYBE;
}

TfRestatement
tf_restatement_judge (const TfAttributeColumn *column, const TfSeries *durations,
                      const TfNames *texts)
{
  g_autofree uint32_t *levels = list_levels (column);
  bool is_numeric = tf_attribute_column_is_numeric (column);
  TfRestatement result = judge_buckets (column, durations, levels, false);

  if (is_numeric && column->entries.length >= TF_ENOUGH_REQUESTS &&
      is_duration (column, durations, levels))
    return TF_RESTATES_SURELY;
  if (column->entries.length < durations->length)
    {
      TfRestatement with_absence = judge_buckets (column, durations, levels, true);

      result = MAX (result, with_absence);
    }

  if (result == TF_RESTATES_MAYBE && speaks_of_time (column, texts))
    return TF_RESTATES_SURELY;
  if (result == TF_RESTATES_NOT && is_numeric && column->levels.length > MAX_LABELS &&
      is_named_like_a_time (column->key))
    return TF_RESTATES_MAYBE;
  return result;
}

bool
tf_restatement_is_counter (const TfAttributeColumn *column)
{
  const TfEntry *entries = column->entries.items;
  size_t n_rises = 0;

  if (column->levels.length <= column->entries.length / 2)
    return false;
  for (size_t i = 1; i < column->entries.length; i++)
    n_rises += column->levels.items[entries[i - 1].level].number <
               column->levels.items[entries[i].level].number;
  return (double) n_rises > 0.9 * (double) column->entries.length;
}
