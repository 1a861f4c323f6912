#include "examples.h"

#include "base/i18n.h"
#include "query/quantity.h"

const TfExample tf_examples[] = {
  { "hotrod", "hotrod.json.gz", N_ ("Why Is P99 Slow?"),
    N_ ("320 requests to the HotROD demo, traced with Jaeger") },
  { "perf", "shop.perf.txt.gz", N_ ("A Threaded C++ Program"),
    N_ ("Where its CPU time goes, recorded with perf") },
  { "java", "shop.hpl.gz", N_ ("A Java Service"),
    N_ ("What its threads do, recorded with honest-profiler") },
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

TfInput *
tf_example_open (const TfExample *example)
{
  g_autofree char *path = g_strconcat (TF_RESOURCE_PATH "/examples/", example->file, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return tf_input_new_for_bytes (example->file, bytes);
}
