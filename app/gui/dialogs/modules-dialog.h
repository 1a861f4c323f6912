/* Lists the binaries of a recording with what was found for each, and offers to find more. */

#pragma once

#include "model/modules.h"

#include <adwaita.h>

/* @parent has the actions "choose-symbols" and "download-symbols". */
void tf_modules_dialog_show (GtkWindow *parent, const TfModules *modules);
