/* Adds up the functions whose change is spread over many call paths, so that no one path shows it.
 * A slower `malloc` is such a function. */

#pragma once

#include "analysis/noise.h"

typedef struct {
  uint32_t function; /* the shape's */
  uint32_t heaviest_node;
  uint32_t n_paths; /* in which its self weight has changed */
  double base;      /* its self weight over all paths, as normalised */
  double other;
  TfCertainty certainty;
} TfScatteredFunction;

typedef TF_VECTOR (TfScatteredFunction) TfScatteredFunctions;

/* Those that have changed by a good share of @gap, or beyond noise; the largest change first. */
TfScatteredFunctions tf_scattered_functions_find (const TfNoise *noise, double gap);
