#include "gui/model/scene-requests.h"

#include "base/i18n.h"
#include "query/inversion.h"
#include "query/path.h"

/* A smaller tree is inverted completely in no time. */
#define MIN_NODES_TO_INVERT_LAZILY 200000

typedef struct {
  TfRecording *recording;
  TfRecording *base;
  TfOptions *options;
  bool inverts_lazily;
  TfZoomRegion zoom;
} OptionsRequest;

typedef struct {
  TfView *view;
  GBytes *function;
  TfHalf half;
} CallersRequest;

static void
options_request_free (void *data)
{
  OptionsRequest *request = data;

  tf_recording_unref (request->recording);
  g_clear_pointer (&request->base, tf_recording_unref);
  tf_options_free (request->options);
  g_clear_pointer (&request->zoom.path, g_bytes_unref);
  g_free (request);
}

static TfView *
make_view_for_options (const void *data, TfView *previous, GCancellable *cancellable,
                       GError **error)
{
  const OptionsRequest *request = data;
  g_autoptr (TfView) view = tf_view_new (request->recording, request->base, request->options,
                                         previous, cancellable, error);

  if (view != NULL && request->inverts_lazily)
    return tf_view_new_lazily_inverted (view, request->zoom, error);
  return g_steal_pointer (&view);
}

TfSceneRequest
tf_scene_request_for_options (TfRecording *recording, TfRecording *base, const TfOptions *options,
                              const TfPosition *position, TfSceneSettings settings)
{
  OptionsRequest *request = g_new0 (OptionsRequest, 1);

  request->recording = tf_recording_ref (recording);
  request->base = base != NULL ? tf_recording_ref (base) : NULL;
  request->options = tf_options_copy (options);

  /* A search has to see every frame. */
  request->inverts_lazily = tf_options_allow_lazy_inversion (options) &&
                            tf_search_term_is_empty (settings.term) &&
                            tf_tree_get_size (&recording->stacks) >= MIN_NODES_TO_INVERT_LAZILY;
  if (request->inverts_lazily)
    {
      tf_options_remove (request->options, TF_OPTION_INVERT, NULL);
      request->zoom = (TfZoomRegion){ tf_path_ref (position->zoom_path),
                                      position->zoom_to - position->zoom_from };
    }

  return (TfSceneRequest){
    .make_view = make_view_for_options,
    .data = request,
    .free_data = options_request_free,
    .settings = settings,
  };
}

static void
callers_request_free (void *data)
{
  CallersRequest *request = data;

  tf_view_unref (request->view);
  g_clear_pointer (&request->function, g_bytes_unref);
  g_free (request);
}

static bool
has_weight (const TfView *view)
{
  return view->other.weights->total[TF_ROOT] > 0 ||
         (view->is_comparison && view->base.weights->total[TF_ROOT] > 0);
}

static TfView *
fail_for_lack_of (GBytes *function, GError **error)
{
  const char *name = function != NULL ? g_bytes_get_data (function, NULL) : "";

  tf_fail (error, TF_ERROR_SELECTION, _ ("No chosen stack has the function “%s”"), name);
  return NULL;
}

static TfView *
make_view_for_callers (const void *data, TfView *previous, GCancellable *cancellable,
                       GError **error)
{
  const CallersRequest *request = data;
  const TfFunctions *functions = request->view->shape->functions;
  g_autoptr (TfView) view = NULL;
  uint32_t function;

  if (request->function != NULL)
    function = tf_path_find_function (request->function, functions);
  else
    function = tf_view_find_hottest (request->view);
  if (function == TF_NONE)
    return fail_for_lack_of (request->function, error);

  if (previous != NULL && previous->parent->other.weights == request->view->other.weights &&
      previous->shape->subject == tf_functions_get (functions, function))
    return tf_view_ref (previous);

  view = tf_view_new_around (request->view, function, request->half, error);
  if (view != NULL && !has_weight (view))
    return fail_for_lack_of (request->function, error);
  return g_steal_pointer (&view);
}

TfSceneRequest
tf_scene_request_for_callers (TfView *view, GBytes *function, TfHalf half, TfSceneSettings settings)
{
  CallersRequest *request = g_new (CallersRequest, 1);

  *request = (CallersRequest){
    .view = tf_view_ref (view),
    .function = tf_path_ref (function),
    .half = half,
  };
  return (TfSceneRequest){
    .make_view = make_view_for_callers,
    .data = request,
    .free_data = callers_request_free,
    .settings = settings,
  };
}
