/* The samples that a view works on: the input's own, the critical paths of its traces, and in a
 * comparison of two inputs, those of the base as well. Shared by reference. */

#pragma once

#include "options/query.h"
#include "query/module-map.h"

/* The part of a recording that came from one of the inputs. */
typedef struct {
  size_t first_sample;
  size_t end_sample;
  uint32_t first_file;
  uint32_t end_file;
  int64_t start_time; /* TF_NO_TIME if it has no times */
  int64_t end_time;
} TfExtent;

typedef struct {
  TfRecording *input;
  TfRecording *base_input; /* or NULL */

  TfRecording *recording; /* the input itself, if that has neither traces nor a base */
  TfExtent extent;
  TfExtent base_extent; /* the same, if there is no base input */

  TfModuleMap *modules;    /* NULL without a base input */
  bool has_lambda_numbers; /* in both inputs, where they keep stacks from matching */
  char *why_empty;         /* if an input yields no request */
} TfProfile;

TfProfile *tf_profile_new (TfRecording *input, TfRecording *base_input, const TfQuery *query,
                           GCancellable *cancellable, GError **error);
TfProfile *tf_profile_ref (TfProfile *profile);
void tf_profile_unref (TfProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfProfile, tf_profile_unref)
