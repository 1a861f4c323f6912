/* The user's preferences. */

#pragma once

#include "render/palette.h"
#include "render/scene.h"

#include <gio/gio.h>

/* The one GSettings object, which stays the module's. */
GSettings *tf_settings_get (void);

/* The colours that the preferences and the desktop's appearance ask for. */
TfStyle tf_settings_get_style (void);

/* Calls @callback, with @object first, whenever a graph must look different, while @object lives.
 */
void tf_settings_watch_appearance (GCallback callback, void *object);

/* The same for the preferences that a scene is built from. */
TfSceneSettings tf_settings_get_scene (void);
void tf_settings_watch_scene (GCallback callback, void *object);
