#include "receive/listening.h"

#include "base/i18n.h"

#define BACKLOG 512

static bool
means_loopback (const char *address)
{
  return address == NULL || address[0] == '\0' || g_str_equal (address, "localhost");
}

static GInetAddress *
parse_address (const char *address, GError **error)
{
  GInetAddress *parsed = g_inet_address_new_from_string (means_loopback (address) ? "127.0.0.1"
                                                                                  : address);

  if (parsed == NULL)
    tf_fail (error, TF_ERROR_USAGE,
             _ ("“%s” is not an address such as 192.168.1.2, or 0.0.0.0 for all of this machine’s"),
             address);
  return parsed;
}

bool
tf_listen_settings_parse (TfListenSettings *settings, const char *address, const char *port,
                          GError **error)
{
  g_autoptr (GInetAddress) parsed = parse_address (address, error);
  guint64 number = TF_OTLP_PORT;

  if (parsed == NULL)
    {
      g_prefix_error (error, "--listen: ");
      return false;
    }
  if (port != NULL && !g_ascii_string_to_unsigned (port, 10, 0, UINT16_MAX, &number, NULL))
    return tf_fail (error, TF_ERROR_USAGE, _ ("--port: “%s” is not a number from 0 to 65535"),
                    port);
  *settings = (TfListenSettings){ .address = address, .port = (uint16_t) number };
  return true;
}

/* Replaces a *@port of 0 with the one that it got. */
static bool
add_socket (TfListening *listening, GInetAddress *address, uint16_t *port, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new (address, *port);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GSocket) socket = g_socket_new (g_inet_address_get_family (address),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT,
                                             error);

  if (socket == NULL)
    return false;
  g_socket_set_listen_backlog (socket, BACKLOG);
  if (!g_socket_bind (socket, wanted, TRUE, error) || !g_socket_listen (socket, error) ||
      (bound = g_socket_get_local_address (socket, error)) == NULL)
    return false;

  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  g_ptr_array_add (listening->sockets, g_steal_pointer (&socket));
  return true;
}

/* An SDK sends to “localhost”, which may mean this address. The machine need not have it, but if
 * another program has the port there, that would get the traces. */
static bool
add_ipv6_loopback (TfListening *listening, uint16_t port, GError **error)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV6);
  g_autoptr (GError) failure = NULL;

  if (add_socket (listening, address, &port, &failure) ||
      !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    return true;
  g_propagate_error (error, g_steal_pointer (&failure));
  return false;
}

bool
tf_listening_start (TfListening *listening, TfListenSettings settings, GError **error)
{
  g_autoptr (GInetAddress) address = parse_address (settings.address, error);
  g_autoptr (GError) failure = NULL;
  g_autofree char *host = NULL;
  uint16_t port = settings.port;

  *listening = (TfListening){ .sockets = g_ptr_array_new_with_free_func (g_object_unref) };
  if (address == NULL)
    return false;

  if (add_socket (listening, address, &port, &failure) && means_loopback (settings.address))
    add_ipv6_loopback (listening, port, settings.port != 0 ? &failure : NULL);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    return tf_fail (
        error, TF_ERROR_INPUT,
        _ ("port %u is in use, perhaps by a collector, Jaeger or another Tailfire; stop that, or choose another port with --port or in the window’s preferences"),
        port);
  if (failure != NULL)
    return tf_fail (error, TF_ERROR_INPUT, _ ("cannot listen: %s"), failure->message);

  host = g_inet_address_to_string (address);
  listening->url = g_uri_join (G_URI_FLAGS_NONE, "http", NULL, host, port, "", NULL, NULL);
  listening->is_on_loopback = g_inet_address_get_is_loopback (address);
  return true;
}

void
tf_listening_stop (TfListening *listening)
{
  g_clear_pointer (&listening->sockets, g_ptr_array_unref);
}

void
tf_listening_clear (TfListening *listening)
{
  tf_listening_stop (listening);
  g_clear_pointer (&listening->url, g_free);
}
