/* Three workers share a table with a janitor, who now and then locks it for 30 ms. */

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#define N_WORKERS 3
#define N_COMPACTIONS 8

static pthread_mutex_t table = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_done;

static long
get_microseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void
spin (long microseconds)
{
  long end = get_microseconds () + microseconds;

  while (get_microseconds () < end)
    continue;
}

static void
lookup (void)
{
  pthread_mutex_lock (&table);
  pthread_mutex_unlock (&table);
}

static void
handle_request (void)
{
  lookup ();
  spin (100);
}

static void
compact (void)
{
  pthread_mutex_lock (&table);
  spin (30000);
  pthread_mutex_unlock (&table);
}

static void *
work (void *data)
{
  prctl (PR_SET_NAME, "worker");
  while (!is_done)
    {
      handle_request ();
      usleep (4000);
    }
  return data;
}

static void *
clean (void *data)
{
  prctl (PR_SET_NAME, "janitor");
  for (int i = 0; i < N_COMPACTIONS; i++)
    {
      usleep (60000);
      compact ();
    }
  is_done = true;
  return data;
}

int
main (void)
{
  pthread_t threads[N_WORKERS + 1];

  for (int i = 0; i <= N_WORKERS; i++)
    pthread_create (&threads[i], NULL, i < N_WORKERS ? work : clean, NULL);
  for (int i = 0; i <= N_WORKERS; i++)
    pthread_join (threads[i], NULL);
  return 0;
}
