/* What each source line of one function weighs. */

#pragma once

#include "query/view.h"

/* A line's weight includes the calls that it makes, and counts once under recursion. */
typedef struct {
  uint32_t number;
  int64_t weight;
  int64_t base_weight; /* in a comparison */
} TfLineWeight;

typedef struct {
  const char *file;               /* the view's; NULL if the profile names none */
  TF_VECTOR (TfLineWeight) lines; /* ascending; only those with weight */
  const TfLocator *locator;       /* the view's; NULL unless the function is in a binary */
  TfNames named_files;
} TfAnnotation;

/* @function is one of the view's shape. This may read debug information. */
TfAnnotation tf_annotation_new (const TfView *view, uint32_t function);
void tf_annotation_clear (TfAnnotation *annotation);

/* NULL if that line has no weight. */
const TfLineWeight *tf_annotation_find (const TfAnnotation *annotation, uint32_t number);

/* NULL if there are no lines. */
const TfLineWeight *tf_annotation_get_heaviest (const TfAnnotation *annotation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfAnnotation, tf_annotation_clear)
