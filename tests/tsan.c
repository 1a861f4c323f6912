/* GLib's locks are its own futexes, which ThreadSanitizer cannot see. The linker's --wrap sends
 * Tailfire's calls here, where the order that each of them guarantees is declared.
 * src/meson.build reads the lines that start with WRAP. */

#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#define WRAP(name) __typeof__ (name) __real_##name, __wrap_##name

WRAP (g_async_queue_pop);
WRAP (g_async_queue_push);
WRAP (g_atomic_rc_box_release_full);
WRAP (g_atomic_ref_count_dec);
WRAP (g_cond_wait);
WRAP (g_idle_add_full);
WRAP (g_mutex_lock);
WRAP (g_mutex_unlock);
WRAP (g_object_unref);
WRAP (g_once_init_enter);
WRAP (g_once_init_leave);
WRAP (g_task_new);
WRAP (g_task_return_boolean);
WRAP (g_task_return_error);
WRAP (g_task_return_pointer);
WRAP (g_task_run_in_thread);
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

gboolean
__wrap_g_atomic_ref_count_dec (gatomicrefcount *count)
{
  gboolean is_last;

  __tsan_release (count);
  is_last = __real_g_atomic_ref_count_dec (count);
  if (is_last)
    __tsan_acquire (count);
  return is_last;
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

typedef struct {
  GSourceFunc run;
  void *data;
  GDestroyNotify free_data;
} Idle;

static gboolean
run_idle (void *data)
{
  Idle *idle = data;

  __tsan_acquire (idle);
  return idle->run (idle->data);
}

static void
free_idle (void *data)
{
  Idle *idle = data;

  __tsan_acquire (idle);
  if (idle->free_data != NULL)
    idle->free_data (idle->data);
  g_free (idle);
}

guint
__wrap_g_idle_add_full (int priority, GSourceFunc run, void *data, GDestroyNotify free_data)
{
  Idle *idle = g_new (Idle, 1);

  *idle = (Idle){ .run = run, .data = data, .free_data = free_data };
  __tsan_release (idle);
  return __real_g_idle_add_full (priority, run_idle, idle, free_idle);
}

/* A task orders three things. Each is declared at an address of its own, so that one does not
 * excuse a race that only another would prevent. */
typedef enum {
  TASK_STARTED,  /* The worker sees what was done before the task was run. */
  TASK_RETURNED, /* The callback sees what the worker did. */
  TASK_DROPPED,  /* Whoever frees the task's data sees what each holder of the task did. */
} TaskEvent;

static void *
get_event (void *task, TaskEvent event)
{
  return (void **) task + event;
}

static void
on_task_done (GObject *source, GAsyncResult *task, void *data)
{
  GAsyncReadyCallback callback = g_object_get_data (G_OBJECT (task), "tsan-callback");

  __tsan_acquire (get_event (task, TASK_RETURNED));
  if (callback != NULL)
    callback (source, task, data);
  __tsan_release (get_event (task, TASK_DROPPED));
}

static void
on_task_disposed (void *data, GObject *task)
{
  __tsan_acquire (get_event (task, TASK_DROPPED));
}

GTask *
__wrap_g_task_new (void *source, GCancellable *cancellable, GAsyncReadyCallback callback,
                   void *data)
{
  GTask *task = __real_g_task_new (source, cancellable, on_task_done, data);

  g_object_set_data (G_OBJECT (task), "tsan-callback", callback);
  g_object_weak_ref (G_OBJECT (task), on_task_disposed, NULL);
  return task;
}

/* GLib calls the callback of such a task only after the worker's function has ended. */
static void
run_task (GTask *task, void *source, void *data, GCancellable *cancellable)
{
  GTaskThreadFunc run = g_object_get_data (G_OBJECT (task), "tsan-run");

  __tsan_acquire (get_event (task, TASK_STARTED));
  run (task, source, data, cancellable);
  if (!g_task_get_return_on_cancel (task))
    __tsan_release (get_event (task, TASK_RETURNED));
  __tsan_release (get_event (task, TASK_DROPPED));
}

void
__wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc run)
{
  g_object_set_data (G_OBJECT (task), "tsan-run", run);
  __tsan_release (get_event (task, TASK_STARTED));
  __real_g_task_run_in_thread (task, run_task);
}

void
__wrap_g_task_return_boolean (GTask *task, gboolean result)
{
  __tsan_release (get_event (task, TASK_RETURNED));
  __real_g_task_return_boolean (task, result);
}

void
__wrap_g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (get_event (task, TASK_RETURNED));
  __real_g_task_return_error (task, error);
}

void
__wrap_g_task_return_pointer (GTask *task, void *result, GDestroyNotify free_result)
{
  __tsan_release (get_event (task, TASK_RETURNED));
  __real_g_task_return_pointer (task, result, free_result);
}

void
__wrap_g_object_unref (void *object)
{
  if (G_IS_TASK (object))
    __tsan_release (get_event (object, TASK_DROPPED));
  __real_g_object_unref (object);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
