/* What the window shows while no profile is open: ways to open one, the recent ones, and the
 * examples. */

#pragma once

#include <adwaita.h>

#define TF_TYPE_WELCOME (tf_welcome_get_type ())
G_DECLARE_FINAL_TYPE (TfWelcome, tf_welcome, TF, WELCOME, AdwBin)
