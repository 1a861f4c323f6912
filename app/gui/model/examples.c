#include "gui/model/examples.h"

#include "base/i18n.h"
#include "model/quantity.h"

#define FOLDER TF_RESOURCE_PATH "/examples"

const TfExample tf_examples[] = {
  { "orders", "orders.otlp.jsonl.gz", N_ ("Slow for One Customer"),
    N_ ("A simulated shop with a planted fault, traced with OpenTelemetry") },
  { "hotrod", "hotrod.json.gz", N_ ("Why Is P99 Slow?"),
    N_ ("320 requests to the HotROD demo, traced with Jaeger") },
  { "perf", "shop.perf.txt.gz", N_ ("A Threaded C++ Program"),
    N_ ("Where its CPU time goes, recorded with perf") },
  { "java", "shop.hpl.gz", N_ ("A Java Service"),
    N_ ("What its threads do, recorded with honest-profiler") },
  { "build", "build", N_ ("A Slow C++ Build"),
    N_ ("The templates and headers of 12 files, traced by clang") },
  { "frames", "frames.json.gz", N_ ("A Game That Stutters"),
    N_ ("200 frames of a main loop, as trace events"), "span:Frame" },
  { NULL },
};

const TfExample *
tf_example_find (const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (const TfExample *example = tf_examples; example->name != NULL; example++)
    {
      if (g_str_equal (example->name, name))
        return example;
      g_ptr_array_add (names, (void *) example->name);
    }
  list = tf_format_list (names);
  tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not one of %s"), name, list);
  g_prefix_error (error, "--example: ");
  return NULL;
}

static void
add_file (GPtrArray *inputs, const char *folder, const char *name)
{
  g_autofree char *path = g_build_path ("/", folder, name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  g_ptr_array_add (inputs, tf_input_new_for_bytes (name, bytes));
}

static int
compare_names (const void *a, const void *b, void *data)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
tf_example_open (const TfExample *example, GPtrArray *inputs, TfOptions *options)
{
  g_autofree char *folder = g_strconcat (FOLDER "/", example->file, NULL);
  g_auto (GStrv) names = g_resources_enumerate_children (folder, G_RESOURCE_LOOKUP_FLAGS_NONE,
                                                         NULL);

  if (example->unit != NULL)
    tf_options_add_default (options, TF_OPTION_UNIT, example->unit);
  if (names == NULL)
    {
      add_file (inputs, FOLDER, example->file);
      return;
    }

  tf_sort (names, g_strv_length (names), sizeof *names, compare_names, NULL);
  for (size_t i = 0; names[i] != NULL; i++)
    add_file (inputs, folder, names[i]);
}
