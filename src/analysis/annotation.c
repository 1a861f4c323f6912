#include "analysis/annotation.h"

#include "query/strip-names.h"

/* The distinct lines that a stack runs through, as a chain from the innermost. */
typedef struct {
  uint32_t line; /* an index into the annotation's lines */
  uint32_t outer;
} Link;

typedef struct {
  TfAnnotation *annotation;
  TfKeys numbers;
  TF_VECTOR (Link) links;
  uint32_t *link_of_stack;
} Chains;

/* A function has one file, so a line of another is left out. */
static uint32_t
extend_chain (Chains *chains, uint32_t outer, TfSourcePosition position)
{
  TfAnnotation *annotation = chains->annotation;
  uint32_t line;

  if (annotation->file == NULL)
    annotation->file = position.file;
  if (position.line == 0 ||
      (position.file != NULL && !g_str_equal (position.file, annotation->file)))
    return outer;

  line = tf_keys_add (&chains->numbers, position.line);
  if (line == annotation->lines.length)
    tf_vector_push (&annotation->lines, (TfLineWeight){ .number = position.line });
  for (uint32_t link = outer; link < chains->links.length; link = chains->links.items[link].outer)
    if (chains->links.items[link].line == line)
      return outer;
  tf_vector_push (&chains->links, (Link){ line, outer });
  return (uint32_t) chains->links.length - 1;
}

/* Also notes the binary that the function is in. */
static TfSourcePosition
locate (TfAnnotation *annotation, const TfShape *shape, uint32_t frame)
{
  const TfRecording *recording = shape->recording;
  const TfSite *site = tf_recording_get_site (recording, frame);
  TfSourcePosition position = tf_shape_locate (shape, frame);
  TfNamedLine named;

  if (site != NULL && annotation->locator == NULL)
    annotation->locator = site->locator;
  if (position.line > 0)
    return position;

  named = tf_name_find_line (
      tf_functions_get (&recording->functions, tf_recording_get_frame_function (recording, frame))
          ->name);
  if (named.line == 0)
    return position;
  return (TfSourcePosition){ tf_names_intern (&annotation->named_files, named.file), named.line };
}

static void
weigh (const Chains *chains, const TfView *view, const TfSide *side)
{
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (side, &n_selected);

  for (size_t i = 0; i < n_selected; i++)
    {
      uint32_t link =
          chains->link_of_stack[view->recording->samples.items[selected[i].sample].stack];

      if (tf_shape_get_node (view->shape, selected[i].sample) == TF_NONE)
        continue;
      for (; link < chains->links.length; link = chains->links.items[link].outer)
        {
          TfLineWeight *line = &chains->annotation->lines.items[chains->links.items[link].line];

          *(side == &view->base ? &line->base_weight : &line->weight) += selected[i].weight;
        }
    }
}

static int
compare_numbers (const void *a, const void *b)
{
  return TF_COMPARE (((const TfLineWeight *) a)->number, ((const TfLineWeight *) b)->number);
}

static void
tidy_up (TfAnnotation *annotation)
{
  size_t count = 0;

  for (size_t i = 0; i < annotation->lines.length; i++)
    if (annotation->lines.items[i].weight > 0 || annotation->lines.items[i].base_weight > 0)
      annotation->lines.items[count++] = annotation->lines.items[i];
  annotation->lines.length = count;
  if (count > 1)
    qsort (annotation->lines.items, count, sizeof (TfLineWeight), compare_numbers);
}

TfAnnotation
tf_annotation_new (const TfView *view, uint32_t function)
{
  const TfView *plain = view->parent != NULL ? view->parent : view;
  const TfRecording *recording = view->recording;
  TfAnnotation annotation = { .file = tf_functions_get (view->shape->functions, function)->file };
  g_autofree uint32_t *link_of_stack = tf_ids_new_unset (tf_tree_get_size (&recording->stacks));
  Chains chains = { .annotation = &annotation, .link_of_stack = link_of_stack };

  for (uint32_t stack = TF_ROOT + 1; stack < tf_tree_get_size (&recording->stacks); stack++)
    {
      uint32_t frame = tf_tree_get_key (&recording->stacks, stack);
      uint32_t outer = link_of_stack[tf_tree_get_parent (&recording->stacks, stack)];

      link_of_stack[stack] =
          tf_shape_get_renamed (view->shape, tf_recording_get_frame_function (recording, frame)) ==
                  function
              ? extend_chain (&chains, outer, locate (&annotation, view->shape, frame))
              : outer;
    }
  weigh (&chains, plain, &plain->other);
  if (plain->is_comparison)
    weigh (&chains, plain, &plain->base);
  tidy_up (&annotation);

  tf_keys_clear (&chains.numbers);
  tf_vector_clear (&chains.links);
  return annotation;
}

void
tf_annotation_clear (TfAnnotation *annotation)
{
  tf_vector_clear (&annotation->lines);
  tf_names_clear (&annotation->named_files);
}

const TfLineWeight *
tf_annotation_find (const TfAnnotation *annotation, uint32_t number)
{
  return annotation->lines.length > 0
             ? bsearch (&(TfLineWeight){ .number = number }, annotation->lines.items,
                        annotation->lines.length, sizeof (TfLineWeight), compare_numbers)
             : NULL;
}

const TfLineWeight *
tf_annotation_get_heaviest (const TfAnnotation *annotation)
{
  const TfLineWeight *heaviest = annotation->lines.items;

  for (size_t i = 1; i < annotation->lines.length; i++)
    if (annotation->lines.items[i].weight > heaviest->weight)
      heaviest = &annotation->lines.items[i];
  return annotation->lines.length > 0 ? heaviest : NULL;
}
