/* Every hundredth request misses a cache, and reads from a process that takes 20 ms to answer. */

#include <time.h>
#include <unistd.h>

#define N_REQUESTS 1500

static int questions[2];
static int answers[2];

static long
get_microseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void
serve_as_disk (void)
{
  char byte;

  close (questions[1]);
  while (read (questions[0], &byte, 1) == 1 && usleep (20000) == 0 &&
         write (answers[1], &byte, 1) == 1)
    continue;
}

static int
load_record (void)
{
  char byte = 0;

  return write (questions[1], &byte, 1) == 1 && read (answers[0], &byte, 1) == 1;
}

static int
handle_request (int number)
{
  long end = get_microseconds () + 200;

  while (get_microseconds () < end)
    continue;
  return number % 100 != 50 || load_record ();
}

int
main (void)
{
  if (pipe (questions) != 0 || pipe (answers) != 0)
    return 1;
  if (fork () == 0)
    {
      serve_as_disk ();
      return 0;
    }

  for (int i = 0; i < N_REQUESTS; i++)
    if (!handle_request (i) || usleep (300) != 0)
      return 1;
  return 0;
}
