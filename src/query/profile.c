#include "query/profile.h"

#include "model/quantity.h"
#include "query/strip-names.h"
#include "requests/operations.h"
#include "requests/requests.h"

static char *
explain_empty_root (const TfRecording *input, const TfQuery *query)
{
  g_autofree char *given = tf_options_quote (query->options, TF_OPTION_SERVICE,
                                             TF_OPTION_OPERATION);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_auto (TfOperations) operations = tf_operations_list (input, &input->functions, NULL);
  g_autofree char *list = NULL;

  if (!tf_root_query_is_set (query->root))
    return g_strdup_printf (_ ("%s: found no request"), input->files.items[0].name);

  for (size_t i = 0; i < operations.length; i++)
    g_ptr_array_add (names, g_strdup_printf ("[%s] %s", operations.items[i].service,
                                             operations.items[i].operation));
  list = tf_format_list (names);
  return g_strdup_printf (_ ("%s: no request has such a span; the input has %s"), given, list);
}

/* Returns a copy in which each wait has its waker above it. */
static TfRecording *
add_wakers (const TfRecording *input, GError **error)
{
  g_autoptr (TfRecording) copy = tf_recording_copy (input);

  for (size_t i = 0; i < copy->samples.length; i++)
    copy->samples.items[i].stack = tf_recording_get_woken_stack (copy, i);
  return tf_recording_seal (copy, error) ? g_steal_pointer (&copy) : NULL;
}

/* Returns NULL if there is nothing to join. A base need not have samples. */
static TfJoin *
join_samples (TfProfile *profile, const TfRecording *input, const TfQuery *query)
{
  TfJoin *join;

  if (!query->joins || !tf_recording_can_join (input))
    return NULL;

  join = tf_join_new (input, query);
  profile->is_joined = true;
  for (TfFate fate = 0; fate < TF_N_FATES; fate++)
    profile->join_report.counts[fate] += join->report.counts[fate];
  return join;
}

static TfRecording *
resolve (TfProfile *profile, bool is_base, const TfQuery *query, TfEndpointFinder *endpoints,
         GCancellable *cancellable, GError **error)
{
  TfRecording *input = is_base ? profile->base_input : profile->input;
  g_autofree char *given = tf_options_quote (query->options, TF_OPTION_SERVICE,
                                             TF_OPTION_OPERATION);
  g_autoptr (TfJoin) join = join_samples (profile, input, query);
  TfRecording *recording;

  if (input->spans.length == 0 && tf_root_query_is_set (query->root))
    {
      tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the input has no request traces"), given);
      return NULL;
    }
  if (input->spans.length == 0)
    return query->shows_wakers && tf_recording_has_wakers (input) ? add_wakers (input, error)
                                                                  : tf_recording_ref (input);

  recording = tf_requests_resolve (profile->traces, &profile->traces->inputs[is_base ? 1 : 0],
                                   query, join, endpoints, cancellable, error);
  if (recording != NULL && recording->samples.length == 0 && profile->why_empty == NULL)
    profile->why_empty = explain_empty_root (input, query);
  return recording;
}

static TfExtent
measure (const TfRecording *recording, TfExtent before)
{
  return (TfExtent){
    .first_sample = before.end_sample,
    .end_sample = before.end_sample + recording->samples.length,
    .first_file = before.end_file,
    .end_file = before.end_file + (uint32_t) recording->files.length,
    .start_time = recording->start_time,
    .end_time = recording->end_time,
  };
}

static bool
combine (TfProfile *profile, const TfRecording *other, const TfRecording *base, GError **error)
{
  TfRecording *joined = profile->recording = tf_recording_new ();

  tf_recording_merge (joined, other, TF_MERGE_ALL, NULL);
  tf_recording_merge (joined, base, TF_MERGE_ALL, NULL);
  profile->modules = tf_module_map_new (other, base);
  profile->base_extent = measure (base, profile->extent);
  if (!tf_recording_seal (joined, error))
    return false;

  /* If the base lacks the main metric, the number of samples is what they have in common. */
  if (joined->count_metric != TF_NONE && joined->metrics.items[joined->default_metric].n_samples ==
                                             other->metrics.items[other->default_metric].n_samples)
    joined->default_metric = joined->count_metric;
  return true;
}

static bool
resolve_inputs (TfProfile *profile, const TfQuery *query, TfEndpointFinder *endpoints,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (TfRecording) other = resolve (profile, false, query, endpoints, cancellable, error);
  g_autoptr (TfRecording) base = NULL;

  if (other == NULL)
    return false;
  profile->extent = profile->base_extent = measure (other, (TfExtent){ 0 });
  if (profile->base_input == NULL)
    {
      profile->recording = g_steal_pointer (&other);
      return true;
    }

  profile->has_lambda_numbers = tf_functions_have_lambda_numbers (&profile->input->functions) &&
                                tf_functions_have_lambda_numbers (&profile->base_input->functions);
  base = resolve (profile, true, query, endpoints, cancellable, error);
  return base != NULL && combine (profile, other, base, error);
}

TfProfile *
tf_profile_new (TfRecording *input, TfRecording *base_input, const TfQuery *query,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (TfProfile) profile = g_atomic_rc_box_new0 (TfProfile);
  g_autoptr (TfEndpointFinder) endpoints = NULL;

  profile->input = tf_recording_ref (input);
  if (base_input != NULL)
    profile->base_input = tf_recording_ref (base_input);
  if (input->spans.length > 0 || (base_input != NULL && base_input->spans.length > 0))
    {
      profile->traces = tf_trace_set_new (input, base_input);
      endpoints = tf_endpoint_finder_new (profile->traces);
    }

  if (!resolve_inputs (profile, query, endpoints, cancellable, error))
    return NULL;
  if (endpoints != NULL)
    profile->endpoints = tf_endpoint_finder_finish (endpoints);
  return g_steal_pointer (&profile);
}

TfProfile *
tf_profile_ref (TfProfile *profile)
{
  return g_atomic_rc_box_acquire (profile);
}

static void
clear_profile (void *data)
{
  TfProfile *profile = data;

  tf_recording_unref (profile->input);
  g_clear_pointer (&profile->base_input, tf_recording_unref);
  g_clear_pointer (&profile->recording, tf_recording_unref);
  g_clear_pointer (&profile->modules, tf_module_map_free);
  g_clear_pointer (&profile->traces, tf_trace_set_free);
  tf_endpoints_clear (&profile->endpoints);
  g_free (profile->why_empty);
}

void
tf_profile_unref (TfProfile *profile)
{
  g_atomic_rc_box_release_full (profile, clear_profile);
}
