/* The engine's errors and warnings. Each message names the file or option, and the cause. */

#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define TF_ERROR (tf_error_quark ())

typedef enum {
  TF_ERROR_USAGE,         /* an option's value makes no sense */
  TF_ERROR_NOT_A_PROFILE, /* no reader recognises the input */
  TF_ERROR_INPUT,         /* the input cannot be read */
  TF_ERROR_OTHER_API,     /* a server is not of the kind that it was taken for */
  TF_ERROR_SELECTION,     /* the options select nothing of this input */
  TF_ERROR_MEMORY,
  TF_ERROR_OUTPUT,
  TF_ERROR_GROWTH, /* all went well, but the answer is over a limit that the user set */
} TfError;

GQuark tf_error_quark (void);

/* Sets @error and returns false. */
bool tf_fail (GError **error, TfError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The first warnings in full, and a count of the rest. Zeroed memory is an empty list. */
typedef struct {
  GPtrArray *messages;
  size_t count;
} TfWarnings;

void tf_warnings_add (TfWarnings *warnings, const char *format, ...) G_GNUC_PRINTF (2, 3);
void tf_warnings_extend (TfWarnings *warnings, const TfWarnings *more);

/* Returns the messages, and a last one that counts those left out. The caller frees them. */
GStrv tf_warnings_list (const TfWarnings *warnings);
void tf_warnings_clear (TfWarnings *warnings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfWarnings, tf_warnings_clear)
