#include "symbols/source.h"

#include "io/host.h"

#include <glib/gstdio.h>

#define MAX_SIZE ((size_t) 16 * 1024 * 1024)

static int64_t
get_change_time (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_mtime : 0;
}

static bool
try_path (TfSourceFile *source, const char *path)
{
  g_autofree char *resolved = tf_host_resolve (NULL, path);
  g_autoptr (GBytes) bytes = tf_read_regular (resolved, MAX_SIZE);
  TfText text;

  if (bytes == NULL)
    return false;
  text = tf_text_from_bytes (bytes);
  if (memchr (text.data, '\0', text.length) != NULL)
    return false;
  g_free (source->name);
  *source = (TfSourceFile){ .name = tf_text_repair (tf_text (path)),
                            .text = g_utf8_make_valid (text.data, (gssize) text.length),
                            .change_time = get_change_time (resolved) };
  return true;
}

static bool
try_folder (TfSourceFile *source, const char *folder, const char *path)
{
  static const char *const roots[] = { "", "src", "src/main/java", "src/main/kotlin",
                                       "src/main/scala" };

  for (const char *end = path; end != NULL && folder != NULL; end = strchr (end + 1, '/'))
    for (size_t i = 0; i < G_N_ELEMENTS (roots); i++)
      {
        g_autofree char *candidate = g_build_filename (folder, roots[i], end, NULL);

        if (try_path (source, candidate))
          return true;
      }
  return false;
}

/* `a.b.C$D.run` is in `a/b/C`, with some extension. NULL for other names. */
static char *
get_class_path (TfText name)
{
  TfText method = tf_text_after_last (name, '.');
  char *path;

  if (method.length + 1 >= name.length)
    return NULL;
  path = g_strndup (name.data, name.length - method.length - 1);
  path[strcspn (path, "$")] = '\0';
  return g_strdelimit (path, ".", '/');
}

/* A JVM knows a file's name at most, but not its package's folder. */
static bool
try_class (TfSourceFile *source, const TfFunction *function, const char *file, const char *folder)
{
  static const char *const extensions[] = { ".java", ".kt", ".scala" };
  g_autofree char *path = get_class_path (function->name);

  if (path == NULL || path[0] == '\0')
    return false;
  if (file != NULL)
    {
      g_autofree char *package = g_path_get_dirname (path);
      g_autofree char *packaged = g_build_filename (package, file, NULL);

      return try_folder (source, folder, packaged);
    }
  source->name = g_strconcat (path, extensions[0], NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *extended = g_strconcat (path, extensions[i], NULL);

      if (try_folder (source, folder, extended))
        return true;
    }
  return false;
}

TfSourceFile
tf_source_file_find (const TfFunction *function, const char *file, const char *folder)
{
  g_autofree char *local = file != NULL ? g_filename_from_uri (file, NULL, NULL) : NULL;
  const char *path = local != NULL ? local : file;
  TfSourceFile source = { .name = path != NULL ? tf_text_repair (tf_text (path)) : NULL };

  if ((path == NULL || strchr (path, '/') == NULL) && try_class (&source, function, path, folder))
    return source;
  if (path != NULL && path[0] != '\0' && !try_folder (&source, folder, path) &&
      g_path_is_absolute (path))
    try_path (&source, path);
  return source;
}

bool
tf_source_file_download (TfSourceFile *source, const char *file, const TfLocator *locator,
                         GCancellable *cancellable, GError **error)
{
  g_autofree char *path = tf_debuginfod_download (TF_ARTIFACT_SOURCE, locator->build_id, file,
                                                  (TfDownloadWatch){ .cancellable = cancellable },
                                                  error);

  if (path == NULL || !try_path (source, path))
    return false;
  g_free (source->name);
  source->name = tf_text_repair (tf_text (file));
  source->change_time = 0;
  return true;
}

bool
tf_source_file_is_newer (const TfSourceFile *source, const TfLocator *locator)
{
  int64_t build_time = get_change_time (locator->binary);

  return build_time > 0 && source->change_time > build_time;
}

void
tf_source_file_clear (TfSourceFile *source)
{
  g_clear_pointer (&source->name, g_free);
  g_clear_pointer (&source->text, g_free);
}
