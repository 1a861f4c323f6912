#include "import/load.h"

#include "base/workers.h"
#include "import/file.h"
#include "import/folder.h"

#include <sys/stat.h>

typedef struct {
  TfInput *input;
  size_t *n_skipped; /* of the folder it was found in, if any */
  TfRecording *recording;
  GError *error;
} Job;

typedef struct {
  TfReadSettings settings;
  TfProgress *progress;
  GCancellable *cancellable;

  TF_VECTOR (Job) jobs;
  size_t *n_skipped; /* for each input */
  uint64_t size;
  TfRecording *recording;
  TF_VECTOR (Job *) doubtful; /* read, and waiting for what the rest of their folder is */
  bool is_build;              /* going by its files so far */
  const size_t *folder;       /* the n_skipped of the folder that those two are about */
  TfWarnings warnings;
  GError *error;
} Load;

static void
read_job (void *item, void *data)
{
  Job *job = item;
  const Load *load = data;

  job->recording = tf_file_read (job->input, &load->settings, load->progress, load->cancellable,
                                 &job->error);
}

void
tf_load_append (TfRecording **recording, TfRecording *more)
{
  if (*recording == NULL)
    {
      *recording = more;
      return;
    }
  tf_recording_merge (*recording, more, TF_MERGE_ALL, NULL);
  tf_recording_unref (more);
}

static void
settle_doubts (Load *load)
{
  for (size_t i = 0; i < load->doubtful.length; i++)
    {
      Job *job = load->doubtful.items[i];

      if (!load->is_build)
        tf_load_append (&load->recording, g_steal_pointer (&job->recording));
      else
        ++*job->n_skipped;
      g_clear_pointer (&job->recording, tf_recording_unref);
    }
  load->doubtful.length = 0;
}

static void
take_recording (Load *load, Job *job)
{
  if (job->n_skipped != load->folder)
    {
      settle_doubts (load);
      load->folder = job->n_skipped;
      load->is_build = false;
    }

  if (job->n_skipped != NULL && tf_folder_is_doubtful (job->recording))
    tf_vector_push (&load->doubtful, job);
  else
    {
      load->is_build |= tf_folder_is_build (job->recording);
      settle_doubts (load);
      tf_load_append (&load->recording, g_steal_pointer (&job->recording));
    }
}

static void
collect_job (void *item, void *data)
{
  Job *job = item;
  Load *load = data;
  g_autoptr (GError) error = job->error;

  if (load->error != NULL)
    g_clear_pointer (&job->recording, tf_recording_unref);
  else if (job->recording != NULL)
    take_recording (load, job);
  else if (job->n_skipped == NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    load->error = g_steal_pointer (&error);
  else if (g_error_matches (error, TF_ERROR, TF_ERROR_NOT_A_PROFILE))
    ++*job->n_skipped;
  else
    tf_warnings_add (&load->warnings, "%s", error->message);
}

static void
plan_folder (Load *load, const char *path, size_t *n_skipped)
{
  g_auto (TfFolder) folder = { 0 };

  if (!tf_folder_list (&folder, path, &load->warnings, load->cancellable, &load->error))
    return;
  for (guint i = 0; i < folder.paths->len; i++)
    tf_vector_push (&load->jobs, (Job){ .input = tf_input_new_for_path (folder.paths->pdata[i]),
                                        .n_skipped = n_skipped });
  *n_skipped = folder.n_irregular;
  load->size += folder.size;
}

static void
plan_input (Load *load, TfInput *input, size_t *n_skipped)
{
  struct stat status = { 0 };

  if (input->path != NULL && stat (input->path, &status) == 0 && S_ISDIR (status.st_mode))
    {
      plan_folder (load, input->path, n_skipped);
      return;
    }
  tf_vector_push (&load->jobs, (Job){ .input = tf_input_ref (input) });
  load->size += input->bytes != NULL ? g_bytes_get_size (input->bytes) : (uint64_t) status.st_size;
}

static void
run_jobs (Load *load)
{
  unsigned n_at_once = (unsigned) CLAMP (load->jobs.length, 1, load->settings.n_threads);
  TfWorkers *workers = tf_workers_new (n_at_once, read_job, collect_job, load);

  load->settings.n_threads /= n_at_once;
  if (load->progress != NULL)
    load->progress->bytes_expected += load->size;

  for (size_t i = 0; i < load->jobs.length && load->error == NULL; i++)
    tf_workers_add (workers, &load->jobs.items[i]);
  tf_workers_finish (workers);
  settle_doubts (load);
  tf_vector_clear (&load->doubtful);
}

bool
tf_load_complete (TfRecording *recording, const GPtrArray *inputs, GError **error)
{
  const char *name = inputs->len == 1 ? ((const TfInput *) inputs->pdata[0])->name
                                      : _ ("the inputs");

  if (recording == NULL)
    return tf_fail (error, TF_ERROR_INPUT, _ ("%s: found no profile"), name);
  if (tf_recording_is_empty (recording))
    return tf_fail (error, TF_ERROR_INPUT, _ ("%s: found no samples and no requests"), name);
  if (tf_recording_seal (recording, error))
    return true;
  g_prefix_error (error, "%s: ", name);
  return false;
}

TfRecording *
tf_load (const GPtrArray *inputs, const TfReadSettings *settings, TfProgress *progress,
         TfWarnings *warnings, GCancellable *cancellable, GError **error)
{
  g_autofree size_t *n_skipped = g_new0 (size_t, inputs->len);
  Load load = {
    .settings = *settings,
    .progress = progress,
    .cancellable = cancellable,
    .n_skipped = n_skipped,
  };

  tf_read_settings_complete (&load.settings);
  load.settings.watch = (TfDownloadWatch){ progress, cancellable };
  for (guint i = 0; i < inputs->len && load.error == NULL; i++)
    plan_input (&load, inputs->pdata[i], &n_skipped[i]);
  run_jobs (&load);
  for (guint i = 0; i < inputs->len; i++)
    tf_folder_warn_of_skipped (&load.warnings, ((const TfInput *) inputs->pdata[i])->name,
                               n_skipped[i]);

  if (load.error == NULL && tf_load_complete (load.recording, inputs, &load.error))
    tf_warnings_extend (&load.recording->warnings, &load.warnings);
  else
    {
      if (load.recording != NULL)
        tf_warnings_extend (warnings, &load.recording->warnings);
      tf_warnings_extend (warnings, &load.warnings);
      g_clear_pointer (&load.recording, tf_recording_unref);
      g_propagate_error (error, load.error);
    }

  for (size_t i = 0; i < load.jobs.length; i++)
    tf_input_unref (load.jobs.items[i].input);
  tf_vector_clear (&load.jobs);
  tf_warnings_clear (&load.warnings);
  return load.recording;
}
