/* Runs each input in `inputs/TARGET`, where the fuzzers' finds are kept, through that target. */

#include "target.h"

static void
replay (const void *data)
{
  g_autofree char *folder = g_path_get_dirname (data);
  g_autofree char *target = g_path_get_basename (folder);
  g_autofree char *text = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (data, &text, &length, NULL));
  fuzz (target, (TfText){ text, length });
}

static void
add_inputs (const char *target)
{
  g_autofree char *path = g_build_filename (TF_FUZZ_INPUTS, target, NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *test = g_strdup_printf ("/%s/%s", target, name);

      g_test_add_data_func_full (test, g_build_filename (path, name, NULL), replay, g_free);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GDir) targets = g_dir_open (TF_FUZZ_INPUTS, 0, NULL);

  g_test_init (&argc, &argv, NULL);
  for (const char *target; (target = g_dir_read_name (targets)) != NULL;)
    add_inputs (target);
  return g_test_run ();
}
