/* GObject types for the engine's values, so that properties can hold them. */

#pragma once

#include "diagnosis/diagnosis.h"
#include "options/options.h"
#include "render/scene.h"

#include <glib-object.h>

#define TF_TYPE_DIAGNOSIS (tf_diagnosis_get_type ())
#define TF_TYPE_OPTIONS (tf_options_get_type ())
#define TF_TYPE_RECORDING (tf_recording_get_type ())
#define TF_TYPE_SCENE (tf_scene_get_type ())
#define TF_TYPE_SEARCH_TERM (tf_search_term_get_type ())
#define TF_TYPE_TIME_RANGE (tf_time_range_get_type ())
#define TF_TYPE_ZOOM (tf_zoom_get_type ())

GType tf_diagnosis_get_type (void);
GType tf_options_get_type (void);
GType tf_recording_get_type (void);
GType tf_scene_get_type (void);
GType tf_search_term_get_type (void);
GType tf_time_range_get_type (void);
GType tf_zoom_get_type (void);
