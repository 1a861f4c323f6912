#include "gui/model/boxed-types.h"

static TfSearchTerm *
copy_search_term (const TfSearchTerm *term)
{
  TfSearchTerm *copy = g_memdup2 (term, sizeof *term);

  copy->text = g_strdup (term->text);
  return copy;
}

static void
free_search_term (TfSearchTerm *term)
{
  g_free ((char *) term->text);
  g_free (term);
}

static TfTimeRange *
copy_time_range (const TfTimeRange *range)
{
  return g_memdup2 (range, sizeof *range);
}

static TfZoom *
copy_zoom (const TfZoom *zoom)
{
  return g_memdup2 (zoom, sizeof *zoom);
}

G_DEFINE_BOXED_TYPE (TfDiagnosis, tf_diagnosis, tf_diagnosis_ref, tf_diagnosis_unref)
G_DEFINE_BOXED_TYPE (TfOptions, tf_options, tf_options_copy, tf_options_free)
G_DEFINE_BOXED_TYPE (TfRecording, tf_recording, tf_recording_ref, tf_recording_unref)
G_DEFINE_BOXED_TYPE (TfScene, tf_scene, tf_scene_ref, tf_scene_unref)
G_DEFINE_BOXED_TYPE (TfSearchTerm, tf_search_term, copy_search_term, free_search_term)
G_DEFINE_BOXED_TYPE (TfTimeRange, tf_time_range, copy_time_range, g_free)
G_DEFINE_BOXED_TYPE (TfZoom, tf_zoom, copy_zoom, g_free)
