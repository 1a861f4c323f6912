#include "import/formats/jfr/native-methods.h"

/* Globs, for JDK 8 and later on every system, and for Netty's own transports. */
static const char *const waiting_methods[] = {
  "sun.nio.ch.*.accept",
  "sun.nio.ch.*.accept0",
  "sun.nio.ch.*.connect0",
  "sun.nio.ch.*.poll*",
  "sun.nio.ch.*.wait",
  "sun.nio.ch.*.epollWait",
  "sun.nio.ch.*.kevent*",
  "sun.nio.ch.*.receive0",
  "sun.nio.ch.Iocp.getQueuedCompletionStatus",
  "sun.nio.ch.SocketDispatcher.read*",
  "sun.nio.ch.DatagramDispatcher.read*",
  "java.net.SocketInputStream.socketRead0",
  "java.net.*SocketImpl.socketAccept",
  "java.net.*SocketImpl.socketConnect",
  "java.net.*SocketImpl.accept0",
  "java.net.*SocketImpl.connect0",
  "java.net.*SocketImpl.waitFor*",
  "java.net.*SocketImpl.receive0",
  "java.net.*SocketImpl.peekData",
  "java.net.Inet*AddressImpl.lookupAllHostAddr",
  "java.net.Inet*AddressImpl.getHostByAddr",
  "java.lang.*Process*.waitForProcessExit*",
  "sun.nio.fs.LinuxWatchService.poll",
  "*.netty.channel.epoll.Native.epollWait*",
  "*.netty.channel.kqueue.Native.keventWait",
  "*.netty.*uring.Native.ioUringEnter",
};

bool
tf_jfr_is_waiting (const TfRecording *recording, uint32_t stack)
{
  const char *method = tf_recording_get_function (recording, stack)->name.data;
  uint32_t caller = tf_tree_get_parent (&recording->stacks, stack);

  for (size_t i = 0; i < G_N_ELEMENTS (waiting_methods); i++)
    if (g_pattern_match_simple (waiting_methods[i], method))
      return true;

  /* Before JDK 13, a channel reads a socket as it does a file. */
  return caller != TF_ROOT && g_str_has_prefix (method, "sun.nio.ch.FileDispatcherImpl.read") &&
         g_str_has_prefix (tf_recording_get_function (recording, caller)->name.data,
                           "sun.nio.ch.SocketDispatcher.");
}
