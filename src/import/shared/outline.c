#include "import/shared/outline.h"

static const TfOutlineRule *
find_rule (const TfOutline *outline, TfText key, char first)
{
  int parent = outline->path.length > 0 ? (*tf_vector_last (&outline->path))->section
                                        : TF_SECTION_OUTSIDE;

  for (const TfOutlineRule *rule = outline->rules; rule->section != TF_SECTION_OUTSIDE; rule++)
    if (rule->parent == parent && (rule->opening == 0 || rule->opening == first) &&
        (rule->key == NULL || tf_text_equal (key, tf_text (rule->key))))
      return rule;
  return NULL;
}

static void
leave (TfOutline *outline, TfReader *reader)
{
  int section = tf_vector_pop (&outline->path)->section;

  if (outline->leave != NULL)
    outline->leave (reader, section);
}

/* Takes what stands before the next value of the current section, or its closing bracket. */
static TfJsonStatus
approach_value (const TfOutline *outline, TfText *text, TfText *key)
{
  if (outline->path.length == 0)
    {
      *text = tf_json_skip_gap (*text);
      return TF_JSON_FOUND;
    }
  if ((*tf_vector_last (&outline->path))->opening == '{')
    return tf_json_take_key (text, key);

  tf_json_enter (text, ',');
  return tf_json_enter (text, ']') == TF_JSON_FOUND ? TF_JSON_CLOSED : TF_JSON_FOUND;
}

/* The caller discards what this did to @text unless it succeeds. */
static TfJsonStatus
step (TfOutline *outline, TfReader *reader, TfText *text)
{
  const char *origin = text->data;
  TfOutlineItem item = { .key = TF_TEXT ("") };
  TfJsonStatus status = approach_value (outline, text, &item.key);
  const TfOutlineRule *rule;

  if (status == TF_JSON_CLOSED)
    leave (outline, reader);
  if (status != TF_JSON_FOUND)
    return status;

  *text = tf_json_skip_space (*text);
  outline->is_cut_in_value = text->length > 0;
  if (text->length == 0)
    return TF_JSON_PARTIAL;

  rule = find_rule (outline, item.key, text->data[0]);
  if (rule != NULL && rule->opening != 0)
    {
      tf_vector_push (&outline->path, rule);
      if (outline->enter != NULL)
        outline->enter (reader, rule->section);
      return tf_json_enter (text, rule->opening);
    }
  if (outline->path.length == 0)
    return TF_JSON_BAD;

  status = tf_json_take_value (text, &item.value);
  if (status == TF_JSON_FOUND && rule != NULL)
    {
      item.section = rule->section;
      item.position = reader->position + (size_t) (item.value.data - origin);
      outline->visit (reader, item);
    }
  return status;
}

size_t
tf_outline_feed (TfOutline *outline, TfReader *reader, TfText text, bool at_end)
{
  for (TfText rest = text; !outline->is_lost;)
    {
      TfText after = rest;
      TfJsonStatus status = step (outline, reader, &after);

      if (status == TF_JSON_PARTIAL)
        {
          outline->is_cut_off = at_end && outline->path.length > 0;
          return text.length - rest.length;
        }
      outline->is_lost = status == TF_JSON_BAD;
      if (!outline->is_lost)
        reader->position += rest.length - after.length;
      rest = after;
    }
  return text.length;
}

void
tf_outline_finish (TfOutline *outline, TfReader *reader, bool may_stay_open)
{
  bool is_open_array = outline->path.length == 1 && outline->path.items[0]->opening == '[' &&
                       !outline->is_cut_in_value;

  if (outline->is_lost)
    tf_reader_warn (reader, _ ("the JSON is damaged at byte %zu; skipped all that follows"),
                    reader->position);
  if (outline->is_cut_off && !(may_stay_open && is_open_array))
    tf_reader_warn (reader, _ ("the file is cut off; read all that is whole, up to byte %zu"),
                    reader->position);
  while (outline->path.length > 0)
    leave (outline, reader);
}

void
tf_outline_clear (TfOutline *outline)
{
  tf_vector_clear (&outline->path);
}

void
tf_outline_warn_of_skipped (TfReader *reader, TfFault fault)
{
  if (fault.count > 0)
    tf_reader_warn (
        reader,
        tf_ngettext (
            "skipped %zu entry that is damaged or lacks a usable time or weight, at byte %zu",
            "skipped %zu entries that are damaged or lack a usable time or weight, from byte %zu",
            fault.count),
        fault.count, fault.first_position);
}

void
tf_outline_warn_of_surplus (TfReader *reader, size_t n_numbers, size_t n_samples)
{
  if (n_numbers > n_samples)
    tf_reader_warn (
        reader,
        _ ("there are more weights or times than samples (%zu against %zu), so they may be mismatched; look for decimal commas"),
        n_numbers, n_samples);
}
