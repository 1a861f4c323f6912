#include "remote/credentials.h"

#include "base/i18n.h"

#define TOKEN_VARIABLE "TAILFIRE_STORE_TOKEN"
#define USER_VARIABLE "TAILFIRE_STORE_USER"
#define PASSWORD_VARIABLE "TAILFIRE_STORE_PASSWORD"
#define TENANT_VARIABLE "TAILFIRE_STORE_TENANT"
#define HOST_VARIABLE "TAILFIRE_STORE_HOST"

/* These mean the same, for any kind of server. */
#define JAEGER_TOKEN_VARIABLE "TAILFIRE_JAEGER_TOKEN"
#define JAEGER_HOST_VARIABLE "TAILFIRE_JAEGER_HOST"

#define TENANT_HEADER "X-Scope-OrgID"
#define MAX_QUOTED_CHARACTERS 500

/* Or NULL. The caller frees it. */
static char *
get_variable (const char *name)
{
  g_autofree char *value = g_strdup (g_getenv (name));

  return value != NULL && g_strstrip (value)[0] != '\0' ? g_steal_pointer (&value) : NULL;
}

static const char *
choose_variable (const char *name, const char *other_name)
{
  g_autofree char *value = get_variable (name);

  return value != NULL ? name : other_name;
}

static TfCredentials
read_environment (void)
{
  const char *password = g_getenv (PASSWORD_VARIABLE);

  return (TfCredentials){
    .token = get_variable (TOKEN_VARIABLE),
    .user = get_variable (USER_VARIABLE),
    .password = password != NULL && password[0] != '\0' ? g_strdup (password) : NULL,
    .tenant = get_variable (TENANT_VARIABLE),
  };
}

static bool
names_host (const char *variable, const char *host, TfTrust trust)
{
  g_autofree char *named = get_variable (variable);

  return named != NULL ? g_ascii_strcasecmp (named, host) == 0 : trust == TF_TRUST_ANY_HOST;
}

/* Each of the two variables for a host rules the token of the same name. Where only one of them is
 * set, it rules everything. */
TfCredentials
tf_credentials_for_host (const char *host, TfTrust trust)
{
  TfCredentials credentials = { 0 };

  if (names_host (choose_variable (HOST_VARIABLE, JAEGER_HOST_VARIABLE), host, trust))
    credentials = read_environment ();
  if (credentials.token == NULL &&
      names_host (choose_variable (JAEGER_HOST_VARIABLE, HOST_VARIABLE), host, trust))
    credentials.token = get_variable (JAEGER_TOKEN_VARIABLE);
  return credentials;
}

void
tf_credentials_clear (TfCredentials *credentials)
{
  g_clear_pointer (&credentials->token, g_free);
  g_clear_pointer (&credentials->user, g_free);
  g_clear_pointer (&credentials->password, g_free);
  g_clear_pointer (&credentials->tenant, g_free);
}

static bool
has_login (const TfCredentials *credentials)
{
  return credentials->user != NULL || credentials->password != NULL;
}

bool
tf_credentials_are_empty (const TfCredentials *credentials)
{
  return credentials->token == NULL && !has_login (credentials) && credentials->tenant == NULL;
}

/* Or NULL. The caller frees it. */
static char *
encode_login (const TfCredentials *credentials)
{
  g_autofree char *login = g_strconcat (credentials->user != NULL ? credentials->user : "", ":",
                                        credentials->password, NULL);

  return has_login (credentials) ? g_base64_encode ((const uint8_t *) login, strlen (login)) : NULL;
}

static bool
check_word (const char *text, const char *variable, GError **error)
{
  for (; text != NULL && *text != '\0'; text++)
    if (!g_ascii_isgraph (*text))
      return tf_fail (error, TF_ERROR_INPUT, _ ("%s must hold only one word, without spaces"),
                      variable);
  return true;
}

bool
tf_credentials_add_headers (const TfCredentials *credentials, SoupMessageHeaders *headers,
                            GError **error)
{
  const char *token_variable = choose_variable (TOKEN_VARIABLE, JAEGER_TOKEN_VARIABLE);
  g_autofree char *login = encode_login (credentials);
  g_autofree char *authorization = NULL;

  if (!check_word (credentials->token, token_variable, error) ||
      !check_word (credentials->tenant, TENANT_VARIABLE, error))
    return false;
  if (credentials->token != NULL && login != NULL)
    return tf_fail (error, TF_ERROR_INPUT, _ ("set either %s, or %s and %s, but not both"),
                    token_variable, USER_VARIABLE, PASSWORD_VARIABLE);

  if (credentials->token != NULL)
    authorization = g_strconcat ("Bearer ", credentials->token, NULL);
  else if (login != NULL)
    authorization = g_strconcat ("Basic ", login, NULL);
  if (authorization != NULL)
    soup_message_headers_replace (headers, "Authorization", authorization);
  if (credentials->tenant != NULL)
    soup_message_headers_replace (headers, TENANT_HEADER, credentials->tenant);
  return true;
}

char *
tf_credentials_advise (const TfCredentials *credentials)
{
  g_auto (TfCredentials) all = read_environment ();
  g_autofree char *jaeger_token = get_variable (JAEGER_TOKEN_VARIABLE);

  if (tf_credentials_are_empty (credentials) &&
      (!tf_credentials_are_empty (&all) || jaeger_token != NULL))
    return g_strdup_printf (_ ("name its host in %s to send it your credentials"), HOST_VARIABLE);
  if (credentials->token != NULL)
    /* Translators: each %s is the name of a variable. */
    return g_strdup_printf (_ ("check the token in %s, and the tenant in %s"),
                            choose_variable (TOKEN_VARIABLE, JAEGER_TOKEN_VARIABLE),
                            TENANT_VARIABLE);
  if (has_login (credentials))
    return g_strdup_printf (_ ("check %s and %s, and the tenant in %s"), USER_VARIABLE,
                            PASSWORD_VARIABLE, TENANT_VARIABLE);
  return g_strdup_printf (
      _ ("put a bearer token in %s or %s, a login in %s and %s, or a tenant in %s"),
      JAEGER_TOKEN_VARIABLE, TOKEN_VARIABLE, USER_VARIABLE, PASSWORD_VARIABLE, TENANT_VARIABLE);
}

void
tf_credentials_keep_from (GSubprocessLauncher *launcher)
{
  static const char *const variables[] = { TOKEN_VARIABLE, JAEGER_TOKEN_VARIABLE, USER_VARIABLE,
                                           PASSWORD_VARIABLE, TENANT_VARIABLE };

  for (size_t i = 0; i < G_N_ELEMENTS (variables); i++)
    g_subprocess_launcher_unsetenv (launcher, variables[i]);
}

static void
hide (GString *text, const char *secret)
{
  if (secret != NULL && secret[0] != '\0')
    g_string_replace (text, secret, "…", 0);
}

/* A tenant is often a short word or a number, so it is hidden only where it stands alone. */
static void
hide_tenants (GString *text, const char *tenants)
{
  g_auto (GStrv) names = g_strsplit (tenants, "|", -1);

  for (size_t i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = tf_text_repair (tf_text (names[i]));
      g_autofree char *escaped = g_regex_escape_string (name, -1);
      g_autofree char *pattern = g_strdup_printf ("(?<!\\w)%s(?!\\w)", escaped);
      g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
      g_autofree char *hidden = NULL;

      if (name[0] != '\0' && regex != NULL)
        hidden = g_regex_replace_literal (regex, text->str, -1, 0, "…", 0, NULL);
      if (hidden != NULL)
        g_string_assign (text, hidden);
    }
}

char *
tf_quote_server (TfText text)
{
  g_auto (TfCredentials) credentials = read_environment ();
  g_autofree char *jaeger_token = get_variable (JAEGER_TOKEN_VARIABLE);
  g_autofree char *login = encode_login (&credentials);
  g_autoptr (GString) said = g_string_new_len (text.data, (gssize) text.length);
  g_autofree char *clean = NULL;

  hide (said, login);
  hide (said, credentials.token);
  hide (said, jaeger_token);
  hide (said, credentials.password);
  clean = tf_text_repair ((TfText){ said->str, said->len });
  g_string_assign (said, g_strstrip (clean));
  if (credentials.tenant != NULL)
    hide_tenants (said, credentials.tenant);
  return g_utf8_substring (said->str, 0,
                           MIN (g_utf8_strlen (said->str, -1), MAX_QUOTED_CHARACTERS));
}
