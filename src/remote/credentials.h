/* What the environment has to prove to a server who is asking. It goes into the headers of a
 * request, and nowhere else. */

#pragma once

#include "base/error.h"
#include "base/text.h"

#include <libsoup/soup.h>

typedef enum {
  TF_TRUST_ANY_HOST,   /* unless the environment names one */
  TF_TRUST_NAMED_HOST, /* only if the environment names it */
} TfTrust;

/* Each is NULL if it is not set. */
typedef struct {
  char *token;
  char *user;
  char *password;
  char *tenant;
} TfCredentials;

/* Those that are meant for @host. The caller clears them. */
TfCredentials tf_credentials_for_host (const char *host, TfTrust trust);
void tf_credentials_clear (TfCredentials *credentials);

bool tf_credentials_are_empty (const TfCredentials *credentials);
bool tf_credentials_add_headers (const TfCredentials *credentials, SoupMessageHeaders *headers,
                                 GError **error);

/* Says which variables to set or to check, for a server that refuses. The caller frees it. */
char *tf_credentials_advise (const TfCredentials *credentials);

/* Leaves them out of the environment of the programs that @launcher starts. */
void tf_credentials_keep_from (GSubprocessLauncher *launcher);

/* Returns a clean copy of what a server said, without any secret of the environment. */
char *tf_quote_server (TfText text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfCredentials, tf_credentials_clear)
