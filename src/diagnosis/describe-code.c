#include "diagnosis/describe-code.h"

#include "base/i18n.h"
#include "model/quantity.h"
#include "model/wait-frames.h"

typedef struct {
  const char *globs; /* of the frames that tell it, separated by spaces */
  const char *object;
  bool is_held;
} WaitKind;

/* The first that any frame tells counts. A condition takes its mutex again, and a sleep may park.
 */
/* Translators: each of these ends “It waits in lookup for …”. */
static const WaitKind wait_kinds[] = {
  { "[collector*", NC_ ("waits for", "the garbage collector") },
  { "*pthread_cond_*wait* *ConditionObject.await* java.lang.Object.wait*",
    NC_ ("waits for", "a condition") },
  { "*pthread_mutex_*lock* std::mutex::lock std::sys::*mutex*lock*", NC_ ("waits for", "a mutex"),
    true },
  { "*pthread_rwlock_*lock* java.util.concurrent.locks.*Lock*.lock*", NC_ ("waits for", "a lock"),
    true },
  { "*nanosleep* java.lang.Thread.sleep*", NC_ ("waits for", "the end of a sleep") },
  { "*page_fault", NC_ ("waits for", "memory to be paged in") },
  { "*fsync* *fdatasync* *FileChannelImpl.force", NC_ ("waits for", "a flush to the disk") },
  { "*_sys_read* *_sys_pread* *_sys_recv* *libc_read *libc_pread* *libc_recv* read pread* recv* java.*.read sun.nio.*.read",
    NC_ ("waits for", "a read") },
  { "*_sys_write* *_sys_pwrite* *_sys_send* *libc_write *libc_pwrite* *libc_send* write pwrite* send* java.*.write sun.nio.*.write",
    NC_ ("waits for", "a write") },
  { "*_sys_poll *_sys_ppoll *_sys_epoll_* *_sys_*select* epoll_*wait* poll __poll select",
    NC_ ("waits for", "input") },
};

/* A JVM gives no frame for entering a monitor, and names a waker for nothing else. */
static const WaitKind monitor = { .globs = "",
                                  .object = NC_ ("waits for", "a monitor"),
                                  .is_held = true };
static const WaitKind processor = { .globs = "", .object = NC_ ("waits for", "a processor") };

static const char *
get_name (const TfFunctions *functions, uint32_t id)
{
  return tf_functions_get (functions, id)->name.data;
}

char *
tf_code_cause_get_waking_thread (const TfFunctions *functions, const TfCodeCause *cause)
{
  const char *frame = cause->waker != TF_NONE ? get_name (functions, cause->waker) : NULL;

  if (frame == NULL || g_str_equal (frame, TF_FRAME_WOKEN_BY_INTERRUPT) ||
      g_str_equal (frame, TF_FRAME_WOKEN_BY_COLLECTOR))
    return NULL;
  frame += strlen (TF_FRAME_WAKER_PREFIX);
  return g_strndup (frame, strlen (frame) - g_str_has_suffix (frame, "]"));
}

/* The program's own function may be called anything, so only the frames after it tell. */
static bool
is_of_kind (const TfFunctions *functions, const TfCodeCause *cause, const WaitKind *kind)
{
  g_auto (GStrv) globs = g_strsplit (kind->globs, " ", -1);

  for (size_t i = cause->stack.length; i-- > 0 && cause->stack.items[i] != cause->function;)
    for (size_t j = 0; globs[j] != NULL; j++)
      if (g_pattern_match_simple (globs[j], get_name (functions, cause->stack.items[i])))
        return true;
  return false;
}

/* NULL if nothing tells. */
static const WaitKind *
find_kind (const TfFunctions *functions, const TfCodeCause *cause, bool has_thread)
{
  if (cause->state == TF_CODE_RUNNABLE)
    return &processor;
  for (size_t i = 0; i < G_N_ELEMENTS (wait_kinds); i++)
    if (is_of_kind (functions, cause, &wait_kinds[i]))
      return &wait_kinds[i];
  if (has_thread && cause->stack.length > 1 &&
      tf_functions_get (functions, cause->stack.items[cause->stack.length - 2])->module.length == 0)
    return &monitor;
  return NULL;
}

static char *
describe_wait (const char *operation, const char *time, const char *function, const WaitKind *kind)
{
  const char *object = kind != NULL ? g_dpgettext2 (GETTEXT_PACKAGE, "waits for", kind->object)
                                    : NULL;

  if (function != NULL && object != NULL)
    /* Translators: an operation, a duration, a function, and something such as “a read”. */
    return g_strdup_printf (_ ("%s waits %s in %s for %s"), operation, time, function, object);
  if (function != NULL)
    /* Translators: an operation, a duration, and a function. */
    return g_strdup_printf (_ ("%s waits %s in %s"), operation, time, function);
  if (object != NULL)
    /* Translators: an operation, a duration, and something such as “a read”. */
    return g_strdup_printf (_ ("%s waits %s for %s"), operation, time, object);
  /* Translators: an operation, and a duration. */
  return g_strdup_printf (_ ("%s waits %s"), operation, time);
}

static char *
add_waker (const char *wait, bool is_held, const char *thread, const char *function)
{
  if (is_held && function != NULL)
    /* Translators: a clause that ends in “for a mutex”, “a lock” or “a monitor”; a thread; a
     * function. */
    return g_strdup_printf (_ ("%s that %s holds in %s"), wait, thread, function);
  if (is_held)
    /* Translators: a clause that ends in “for a mutex”, “a lock” or “a monitor”; a thread. */
    return g_strdup_printf (_ ("%s that %s holds"), wait, thread);
  if (function != NULL)
    /* Translators: a clause such as “lookup waits 3 ms”; a thread; a function. */
    return g_strdup_printf (_ ("%s, until %s wakes it from %s"), wait, thread, function);
  /* Translators: a clause such as “lookup waits 3 ms”; a thread. */
  return g_strdup_printf (_ ("%s, until %s wakes it"), wait, thread);
}

char *
tf_describe_code_cause (const TfFunctions *functions, const TfCodeCause *cause,
                        const char *operation)
{
  g_autofree char *time = tf_format_duration (cause->added * TF_NANOSECONDS_PER_MICROSECOND);
  g_autofree char *thread = tf_code_cause_get_waking_thread (functions, cause);
  const char *function = cause->function != TF_NONE ? get_name (functions, cause->function) : NULL;
  g_autofree char *wait = NULL;
  const WaitKind *kind;

  if (g_strcmp0 (function, operation) == 0)
    function = NULL;
  if (cause->state == TF_CODE_RUNNING && function == NULL)
    /* Translators: a function, and a duration. */
    return g_strdup_printf (_ ("%s runs %s longer"), operation, time);
  if (cause->state == TF_CODE_RUNNING)
    /* Translators: an operation, a duration, and a function. */
    return g_strdup_printf (_ ("%s runs %s longer in %s"), operation, time, function);

  kind = find_kind (functions, cause, thread != NULL);
  wait = describe_wait (operation, time, function, kind);
  if (thread == NULL)
    return g_steal_pointer (&wait);
  return add_waker (wait, kind != NULL && kind->is_held, thread,
                    cause->waker_function != TF_NONE ? get_name (functions, cause->waker_function)
                                                     : NULL);
}
