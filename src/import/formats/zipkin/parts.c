#include "import/formats/zipkin/parts.h"

#include "import/formats/zipkin/span.h"

/* Each part copies the tags so far, so endless parts would take quadratic time. */
#define MAX_JOINED_TAGS 256

static bool
is_part (const TfSpan *span)
{
  return span->start == 0 || span->duration == 0;
}

static bool
are_of_one_span (const TfSpan *a, const TfSpan *b)
{
  return a->trace == b->trace && a->id == b->id && a->resource == b->resource &&
         (is_part (a) || is_part (b)) &&
         (a->kind == b->kind || a->kind == TF_SPAN_UNSPECIFIED || b->kind == TF_SPAN_UNSPECIFIED);
}

static bool
has_name (const TfRecording *recording, const TfSpan *span)
{
  return !tf_text_has_suffix (tf_functions_get (&recording->functions, span->function)->name,
                              TF_TEXT ("] " TF_ZIPKIN_NO_NAME));
}

static void
add_part (TfRecording *recording, TfSpan *span, const TfSpan *part)
{
  if (span->start == 0 || (part->start != 0 && part->duration > span->duration))
    {
      span->start = part->start;
      span->duration = part->duration;
    }
  if (!has_name (recording, span))
    span->function = part->function;
  if (!span->has_parent)
    {
      span->parent = part->parent;
      span->has_parent = part->has_parent;
      span->has_reference = part->has_parent;
    }
  if (span->details == TF_NONE)
    span->details = part->details;
  span->kind = MAX (span->kind, part->kind);
  span->status = MAX (span->status, part->status);

  if (tf_attributes_get_set (&recording->attributes, span->attributes).length < MAX_JOINED_TAGS)
    {
      tf_attributes_append_set (&recording->attributes, span->attributes);
      tf_attributes_append_set (&recording->attributes, part->attributes);
      span->attributes = tf_attributes_finish_set (&recording->attributes);
    }
}

/* Returns whether @span is a part of an earlier one. Otherwise it goes into @index as @place. */
static bool
join_to_earlier (TfRecording *recording, TfIndex *index, const TfSpan *span, uint32_t place)
{
  uint64_t hash = tf_hash_number (tf_hash_number (span->id) +
                                  tf_key_from_pair (span->trace, span->resource));
  TfProbe probe = tf_index_probe (index, hash);
  size_t n_namesakes = 0;
  uint32_t earlier;

  while (tf_probe_next (&probe, &earlier))
    {
      if (are_of_one_span (&recording->spans.items[earlier], span))
        {
          add_part (recording, &recording->spans.items[earlier], span);
          return true;
        }
      n_namesakes++;
    }
  if (n_namesakes < TF_N_SPAN_KINDS)
    tf_index_insert (index, hash, place);
  return false;
}

size_t
tf_zipkin_join_parts (TfRecording *recording)
{
  TfSpan *spans = recording->spans.items;
  g_auto (TfIndex) index = { 0 };
  bool has_parts = false;
  uint32_t n_joined = 0;
  size_t n_kept = 0;

  for (size_t i = 0; i < recording->spans.length; i++)
    has_parts |= is_part (&spans[i]);
  if (!has_parts)
    return 0;

  for (size_t i = 0; i < recording->spans.length; i++)
    if (!join_to_earlier (recording, &index, &spans[i], n_joined))
      spans[n_joined++] = spans[i];
  for (size_t i = 0; i < n_joined; i++)
    if (spans[i].start != 0)
      spans[n_kept++] = spans[i];
  recording->spans.length = n_kept;
  return n_joined - n_kept;
}
