/* The application: one running instance, which opens each command line in a tab. */

#pragma once

#include <adwaita.h>

#define TF_TYPE_APPLICATION (tf_application_get_type ())
G_DECLARE_FINAL_TYPE (TfApplication, tf_application, TF, APPLICATION, AdwApplication)

TfApplication *tf_application_new (void);
