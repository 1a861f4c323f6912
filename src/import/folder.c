#include "import/folder.h"

#include "import/format-table.h"
#include "io/host.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define PERF_MAGIC "PERFILE2"

typedef struct {
  TfFolder *folder;
  GPtrArray *pending; /* folders, in the order found */
  GHashTable *entered;
} Walk;

static int
compare_paths (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static int
compare_entries (const struct dirent **a, const struct dirent **b)
{
  return strcmp ((*a)->d_name, (*b)->d_name);
}

/* `perf record --threads` writes a folder, whose file `data` brings in those called `data.N`. */
static bool
is_part (const char *path)
{
  TfText name = tf_text_after_last (tf_text (path), '/');
  TfText number = tf_text_after_last (name, '.');
  g_autofree char *main_path = NULL;
  char magic[sizeof PERF_MAGIC] = "";
  bool is_perf;
  int fd;

  if (!tf_text_is_digits (number) ||
      !tf_text_equal (tf_text_drop (name, number.length), TF_TEXT ("data.")))
    return false;
  main_path = g_strndup (path, strlen (path) - number.length - 1);
  fd = tf_open_regular (main_path);
  if (fd < 0)
    return false;
  is_perf = read (fd, magic, sizeof magic - 1) > 0 && g_str_equal (magic, PERF_MAGIC);
  close (fd);
  return is_perf;
}

static void
visit (Walk *walk, const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0 || !(S_ISDIR (status.st_mode) || S_ISREG (status.st_mode)))
    walk->folder->n_irregular++;
  else if (S_ISREG (status.st_mode))
    {
      g_ptr_array_add (walk->folder->paths, g_strdup (path));
      walk->folder->size += (uint64_t) status.st_size;
    }
  else if (g_hash_table_add (walk->entered, g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev,
                                                             (uintmax_t) status.st_ino)))
    g_ptr_array_add (walk->pending, g_strdup (path));
}

/* Returns an errno value. Entries are sorted so that, of two links to a folder, the same one wins.
 */
static int
enter (Walk *walk, const char *path)
{
  struct dirent **entries = NULL;
  int count = scandir (path, &entries, NULL, compare_entries);

  if (count < 0)
    return errno;
  for (int i = 0; i < count; i++)
    {
      g_autofree char *child = g_build_filename (path, entries[i]->d_name, NULL);

      if (!g_str_equal (entries[i]->d_name, ".") && !g_str_equal (entries[i]->d_name, "..") &&
          !is_part (child))
        visit (walk, child);
      free (entries[i]);
    }
  free (entries);
  return 0;
}

bool
tf_folder_list (TfFolder *folder, const char *path, TfWarnings *warnings, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) entered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Walk walk = { folder, pending, entered };

  *folder = (TfFolder){ .paths = g_ptr_array_new_with_free_func (g_free) };
  visit (&walk, path);

  for (guint i = 0; i < pending->len; i++)
    {
      g_autofree char *name = tf_text_repair (tf_text (pending->pdata[i]));
      int failure = enter (&walk, pending->pdata[i]);

      if (failure != 0 && i == 0)
        return tf_fail (error, TF_ERROR_INPUT, "%s: %s", name, g_strerror (failure));
      if (failure != 0)
        tf_warnings_add (warnings, "%s: %s", name, g_strerror (failure));
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return false;
    }

  g_ptr_array_sort (folder->paths, compare_paths);
  return true;
}

void
tf_folder_clear (TfFolder *folder)
{
  g_clear_pointer (&folder->paths, g_ptr_array_unref);
}

static bool
is_of_format (const TfRecording *file, const TfFormat *format)
{
  return g_str_equal (file->files.items[0].format, format->name);
}

bool
tf_folder_is_doubtful (const TfRecording *file)
{
  return is_of_format (file, &tf_format_folded) && tf_tree_get_height (&file->stacks) < 2;
}

bool
tf_folder_is_build (const TfRecording *file)
{
  return is_of_format (file, &tf_format_trace_event);
}

void
tf_folder_warn_of_skipped (TfWarnings *warnings, const char *name, size_t count)
{
  if (count > 0)
    tf_warnings_add (warnings,
                     tf_ngettext ("%s: skipped %zu file that is not a profile",
                                  "%s: skipped %zu files that are not profiles", count),
                     name, count);
}
