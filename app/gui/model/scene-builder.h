/* Builds scenes on a worker thread, and holds the latest. One build runs at a time. A new request
 * cancels it and starts when it has stopped, so of several quick requests only the last is sure to
 * be built. The old scene stays until a new one is ready.
 *
 * The signal "finished" comes whenever a build has ended, with or without a new scene. */

#pragma once

#include "render/scene.h"

#include <glib-object.h>

typedef struct {
  /* Runs on the worker. @previous is the view of the builder's last scene, or NULL. */
  TfView *(*make_view) (const void *data, TfView *previous, GCancellable *cancellable,
                        GError **error);
  void *data;
  GDestroyNotify free_data;
  TfSceneSettings settings;
} TfSceneRequest;

#define TF_TYPE_SCENE_BUILDER (tf_scene_builder_get_type ())
G_DECLARE_FINAL_TYPE (TfSceneBuilder, tf_scene_builder, TF, SCENE_BUILDER, GObject)

TfSceneBuilder *tf_scene_builder_new (void);

/* Takes over the data of @request, and copies its settings. */
void tf_scene_builder_request (TfSceneBuilder *self, TfSceneRequest request);

/* Withdraws all requests. A build that is nearly done may still deliver its scene. */
void tf_scene_builder_cancel (TfSceneBuilder *self);

bool tf_scene_builder_is_busy (TfSceneBuilder *self);

/* NULL before the first. */
TfScene *tf_scene_builder_get_scene (TfSceneBuilder *self);

/* Why the last build that was not cancelled has failed, or NULL. */
const char *tf_scene_builder_get_error (TfSceneBuilder *self);
