/* Files that people take for profiles, but that Tailfire does not read. */

#pragma once

#include "base/error.h"
#include "base/text.h"

/* If @head starts such a file, fails with what it is and what to do. */
bool tf_check_for_unsupported_file (TfText head, GError **error);
