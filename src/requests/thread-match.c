#include "requests/thread-match.h"

/* The kernel keeps this much of a thread's name. */
#define KERNEL_NAME_LENGTH 15

/* How well a track fits is the sum of these. */
enum {
  SAME_PROCESS = 1 << 0,
  SAME_NAME = 1 << 1,
  SAME_ID = 1 << 2,
};

/* A thread of a profile. What is unknown is 0 or empty. */
typedef struct {
  int64_t id;
  int64_t process_id;
  const char *name;
  bool has_runtime_id;
  bool has_own_name;
} Identity;

static bool
has_own_name (const TfRecording *recording, const TfThread *thread)
{
  for (size_t i = 0; i < recording->threads.length; i++)
    if (recording->threads.items[i].name == thread->name &&
        recording->threads.items[i].id != thread->id)
      return false;
  return thread->name[0] != '\0';
}

static Identity
identify (const TfRecording *recording, uint32_t file, uint32_t index)
{
  Identity identity = { .process_id = recording->files.items[file].process_id, .name = "" };
  const TfThread *thread;

  if (index == TF_NONE)
    return identity;

  thread = &recording->threads.items[index];
  identity.has_runtime_id = thread->runtime_id != 0;
  identity.id = identity.has_runtime_id ? thread->runtime_id
                                        : g_ascii_strtoll (thread->id, NULL, 10);
  identity.name = thread->name;
  identity.has_own_name = has_own_name (recording, thread);
  if (identity.process_id == 0)
    identity.process_id = g_ascii_strtoll (thread->process_id, NULL, 10);
  return identity;
}

static bool
have_same_name (const Identity *thread, const TfSpanTrack *track)
{
  if (strlen (thread->name) == KERNEL_NAME_LENGTH)
    return g_str_has_prefix (track->name, thread->name);
  return thread->name[0] != '\0' && g_str_equal (track->name, thread->name);
}

static bool
is_of_other_process (const Identity *thread, const TfSpanTrack *track)
{
  return thread->process_id != 0 && track->process_id != 0 &&
         thread->process_id != track->process_id;
}

/* Returns 0 if it does not fit. By default, the text of perf script has no process, and gives each
 * thread its own id as one. */
static int
rate (const Identity *thread, const TfSpanTrack *track)
{
  bool has_same_id = track->id != 0 && track->id == thread->id;
  bool has_same_name = have_same_name (thread, track);

  if (is_of_other_process (thread, track) && !(has_same_id && thread->process_id == thread->id))
    return 0;
  if (!has_same_id &&
      (!has_same_name || !thread->has_own_name || (thread->has_runtime_id && track->id != 0)))
    return 0;
  return (has_same_id ? SAME_ID : 0) + (has_same_name ? SAME_NAME : 0) +
         (track->process_id != 0 && track->process_id == thread->process_id ? SAME_PROCESS : 0);
}

/* Node.js and Python mostly have one thread that works, and their spans do not give its id. */
static int
rate_by_process (const Identity *thread, const TfSpanTrack *track)
{
  if (is_of_other_process (thread, track) || (thread->has_runtime_id && track->id != 0))
    return 0;
  return track->process_id != 0 && track->process_id == thread->process_id ? 2 : 1;
}

static TfThreadMatch
find_best (const TfSpanTracks *tracks, const Identity *thread,
           int (*rating) (const Identity *, const TfSpanTrack *), TfFate fate)
{
  TfThreadMatch match = { .fate = TF_UNPLACED_NO_THREAD };
  int best = 0;

  for (size_t i = 0; i < tracks->length; i++)
    {
      int score = rating (thread, &tracks->items[i]);

      if (score > best)
        match = (TfThreadMatch){ fate, &tracks->items[i] };
      else if (score == best && score > 0)
        match = (TfThreadMatch){ .fate = TF_UNPLACED_AMBIGUOUS };
      best = MAX (best, score);
    }
  return match;
}

TfThreadMatch
tf_thread_match_find (const TfSpanTracks *tracks, const TfRecording *recording, uint32_t file,
                      uint32_t thread, bool works_alone)
{
  Identity identity = identify (recording, file, thread);
  TfThreadMatch match = find_best (tracks, &identity, rate, TF_PLACED_BY_THREAD);

  if (match.fate != TF_UNPLACED_NO_THREAD || !works_alone)
    return match;
  match = find_best (tracks, &identity, rate_by_process, TF_PLACED_BY_TIME);
  return match.track != NULL ? match : (TfThreadMatch){ .fate = TF_UNPLACED_NO_THREAD };
}
