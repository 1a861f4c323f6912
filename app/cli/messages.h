/* What tailfire-cli says on standard error. */

#pragma once

#include "base/error.h"

/* Says something that is no warning, so --strict lets it pass. */
void tf_command_note (const char *message);

void tf_command_warn (const TfWarnings *warnings);

/* Says why the command fails. */
void tf_command_complain (const char *message);
