#include "symbols/finder.h"

#include "io/bytes.h"
#include "io/host.h"
#include "symbols/debuginfod.h"

#include <zlib.h>

#define MAX_TEXT_SIZE ((size_t) 1 << 30)
#define MAX_CHECKED_SIZE ((size_t) 1 << 31)
#define DEBUG_FOLDER "/usr/lib/debug"

static const char *const *
get_folders (TfSymbolPaths paths)
{
  static const char *const none[] = { NULL };

  return paths.folders != NULL ? paths.folders : none;
}

G_GNUC_NULL_TERMINATED
static void
add_candidate (GPtrArray *candidates, const char *root, ...)
{
  g_autofree char *path = NULL;
  va_list parts;

  va_start (parts, root);
  path = g_build_filename_valist ("/", &parts);
  va_end (parts);
  g_ptr_array_add (candidates, tf_host_resolve (root, path));
}

char *
tf_find_in_cache (TfBuildId id, const char *name)
{
  g_autofree char *path = tf_build_id_to_path (id);
  g_autofree char *home = g_build_filename (g_get_home_dir (), ".debug", NULL);
  const char *cache = g_getenv ("PERF_BUILDID_DIR");

  if (id.length == 0)
    return NULL;
  return g_build_filename (cache != NULL ? cache : home, ".build-id", path, name, NULL);
}

static char *
locate_download (TfArtifact artifact, TfBuildId id)
{
  g_autofree char *text = tf_build_id_to_text (id);

  return tf_debuginfod_locate_cached (artifact, text);
}

TfElfFile *
tf_find_binary (TfSymbolPaths paths, const char *path, TfBuildId id, bool is_replaced,
                bool *has_seen_other)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *id_path = tf_build_id_to_path (id);

  for (const char *const *folder = get_folders (paths); *folder != NULL; folder++)
    {
      add_candidate (candidates, *folder, path, NULL);
      g_ptr_array_add (candidates,
                       g_build_filename (*folder, tf_text_after_last (tf_text (path), '/').data,
                                         NULL));
      g_ptr_array_add (candidates, g_build_filename (*folder, ".build-id", id_path, "elf", NULL));
      g_ptr_array_add (candidates, g_build_filename (*folder, ".build-id", id_path, NULL));
    }
  if (id.length > 0 || !is_replaced)
    add_candidate (candidates, paths.sysroot, path, NULL);
  g_ptr_array_add (candidates, tf_find_in_cache (id, "elf"));
  g_ptr_array_add (candidates, locate_download (TF_ARTIFACT_BINARY, id));

  for (guint i = 0; i < candidates->len; i++)
    {
      g_autoptr (TfElfFile) file = tf_elf_file_open (candidates->pdata[i]);
      TfSegments code = file != NULL ? tf_elf_file_list_code (file) : (TfSegments){ 0 };
      bool has_code = code.length > 0;

      tf_vector_clear (&code);
      if (has_code && (id.length == 0 || tf_build_ids_equal (file->build_id, id)))
        return g_steal_pointer (&file);
      *has_seen_other |= has_code;
    }
  return NULL;
}

/* Without a build id, the link's checksum has to vouch for it. */
static bool
belongs_to (const TfElfFile *file, const TfElfFile *binary, TfText link)
{
  g_autoptr (GBytes) content = NULL;

  if (g_str_equal (file->path, binary->path))
    return false;
  if (binary->build_id.length > 0)
    return tf_build_ids_equal (file->build_id, binary->build_id);

  content = link.length > 4 ? tf_read_regular (file->path, MAX_CHECKED_SIZE) : NULL;
  return content != NULL &&
         crc32_z (0, g_bytes_get_data (content, NULL), g_bytes_get_size (content)) ==
             tf_text_get_number (link, link.length - 4, 4);
}

TfElfFile *
tf_find_debug_file (TfSymbolPaths paths, const char *path, const TfElfFile *binary)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  TfText link = tf_elf_file_get_section (binary, ".gnu_debuglink");
  g_autofree char *name = link.length > 0
                              ? g_strndup (link.data, link.length)
                              : g_strconcat (tf_text_after_last (tf_text (path), '/').data,
                                             ".debug", NULL);
  g_autofree char *id_path = tf_build_id_to_path (binary->build_id);
  g_autofree char *id_name = g_strconcat (id_path, ".debug", NULL);
  g_autofree char *directory = g_path_get_dirname (path);

  for (const char *const *folder = get_folders (paths); *folder != NULL; folder++)
    {
      g_ptr_array_add (candidates, g_build_filename (*folder, ".build-id", id_name, NULL));
      g_ptr_array_add (candidates, g_build_filename (*folder, name, NULL));
    }
  add_candidate (candidates, paths.sysroot, DEBUG_FOLDER, ".build-id", id_name, NULL);
  add_candidate (candidates, paths.sysroot, directory, name, NULL);
  add_candidate (candidates, paths.sysroot, directory, ".debug", name, NULL);
  add_candidate (candidates, paths.sysroot, DEBUG_FOLDER, directory, name, NULL);
  g_ptr_array_add (candidates, tf_find_in_cache (binary->build_id, "debug"));
  g_ptr_array_add (candidates, locate_download (TF_ARTIFACT_DEBUG_FILE, binary->build_id));

  for (guint i = 0; i < candidates->len; i++)
    {
      g_autoptr (TfElfFile) file = tf_elf_file_open (candidates->pdata[i]);

      if (file != NULL && belongs_to (file, binary, link))
        return g_steal_pointer (&file);
    }
  return NULL;
}

GBytes *
tf_find_text (TfSymbolPaths paths, const char *path, bool is_local)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (g_free);
  GBytes *text = NULL;

  for (const char *const *folder = get_folders (paths); *folder != NULL; folder++)
    g_ptr_array_add (candidates,
                     g_build_filename (*folder, tf_text_after_last (tf_text (path), '/').data,
                                       NULL));
  if (paths.sysroot != NULL || is_local)
    add_candidate (candidates, paths.sysroot, path, NULL);

  for (guint i = 0; i < candidates->len && text == NULL; i++)
    text = tf_read_regular (candidates->pdata[i], MAX_TEXT_SIZE);
  return text;
}
