/* GLib's locks are its own futexes, which ThreadSanitizer cannot see. The linker's --wrap sends
 * Tailfire's calls here, where the order that each of them guarantees is declared. */

#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#define WRAP(name) __typeof__ (name) __real_##name, __wrap_##name

WRAP (g_async_queue_pop);
WRAP (g_async_queue_push);
WRAP (g_atomic_rc_box_release_full);
WRAP (g_cond_wait);
WRAP (g_mutex_lock);
WRAP (g_mutex_unlock);
WRAP (g_once_init_enter);
WRAP (g_once_init_leave);
WRAP (g_thread_pool_free);
WRAP (g_thread_pool_new);
WRAP (g_thread_pool_push);

void
__wrap_g_mutex_lock (GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

void
__wrap_g_cond_wait (GCond *condition, GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_cond_wait (condition, mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_async_queue_push (GAsyncQueue *queue, void *item)
{
  __tsan_release (item);
  __real_g_async_queue_push (queue, item);
}

void *
__wrap_g_async_queue_pop (GAsyncQueue *queue)
{
  void *item = __real_g_async_queue_pop (queue);

  __tsan_acquire (item);
  return item;
}

gboolean
__wrap_g_once_init_enter (volatile void *location)
{
  gboolean is_first = __real_g_once_init_enter (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void
__wrap_g_once_init_leave (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  __real_g_once_init_leave (location, result);
}

static __thread GDestroyNotify pending_clear;

static void
clear_box (void *box)
{
  __tsan_acquire (box);
  pending_clear (box);
}

void
__wrap_g_atomic_rc_box_release_full (void *box, GDestroyNotify clear)
{
  pending_clear = clear;
  __tsan_release (box);
  __real_g_atomic_rc_box_release_full (box, clear_box);
}

typedef struct {
  GFunc run;
  void *data;
} Work;

static void
run_item (void *item, void *data)
{
  Work *work = data;

  __tsan_acquire (item);
  work->run (item, work->data);
  __tsan_release (work);
}

GThreadPool *
__wrap_g_thread_pool_new (GFunc run, void *data, int n_threads, gboolean is_exclusive,
                          GError **error)
{
  Work *work = g_new (Work, 1);

  *work = (Work){ run, data };
  return __real_g_thread_pool_new (run_item, work, n_threads, is_exclusive, error);
}

gboolean
__wrap_g_thread_pool_push (GThreadPool *pool, void *item, GError **error)
{
  __tsan_release (item);
  return __real_g_thread_pool_push (pool, item, error);
}

/* Tailfire always waits. */
void
__wrap_g_thread_pool_free (GThreadPool *pool, gboolean is_immediate, gboolean waits)
{
  Work *work = pool->user_data;

  __real_g_thread_pool_free (pool, is_immediate, waits);
  __tsan_acquire (work);
  g_free (work);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
