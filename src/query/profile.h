/* The samples that a view works on: the input's own, the critical paths of its traces, and in a
 * comparison of two inputs, those of the base as well. Shared by reference. */

#pragma once

#include "options/query.h"
#include "query/module-map.h"
#include "requests/endpoints.h"
#include "requests/join-report.h"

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

  TfRecording *recording; /* the input itself, if nothing has to be made of it */
  TfExtent extent;
  TfExtent base_extent; /* the same, if there is no base input */

  TfTraceSet *traces;    /* NULL if neither input has spans */
  TfEndpoints endpoints; /* of the recording's requests */

  bool is_joined;           /* samples lie beneath the spans */
  TfJoinReport join_report; /* of both inputs */

  TfModuleMap *modules;    /* NULL without a base input */
  bool has_lambda_numbers; /* in both inputs, where they keep stacks from matching */
  char *why_empty;         /* if an input yields no request */
} TfProfile;

TfProfile *tf_profile_new (TfRecording *input, TfRecording *base_input, const TfQuery *query,
                           GCancellable *cancellable, GError **error);
TfProfile *tf_profile_ref (TfProfile *profile);
void tf_profile_unref (TfProfile *profile);

/* The input that has the spans of @request, which is one of the recording's. */
static inline const TfTraceInput *
tf_profile_get_trace_input (const TfProfile *profile, const TfRequest *request)
{
  return &profile->traces->inputs[request->file < profile->extent.end_file ? 0 : 1];
}

static inline const TfSpan *
tf_profile_get_root_span (const TfProfile *profile, const TfRequest *request)
{
  return &tf_profile_get_trace_input (profile, request)->recording->spans.items[request->root];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfProfile, tf_profile_unref)
