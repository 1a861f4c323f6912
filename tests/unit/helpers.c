#include "helpers.h"

#include "export/folded.h"

#include <ftw.h>

static const char *const names[] = { "main",       "run",  "parse", "read", "a<int>::f",
                                     "a<char>::f", "io 2", "größe", "emit", "sort" };

TfOptions *
parse_options (const char *arguments)
{
  g_autofree char *line = g_strconcat ("test ", arguments, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  TfOptions *options = tf_options_new ();

  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  tf_options_add_to_context (options, context);
  g_option_context_parse_strv (context, &words, &error);
  g_assert_no_error (error);
  return options;
}

TfRecording *
load_text (TfText text, const TfOptions *options, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text.data, text.length);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  TfReadSettings settings = tf_options_get_read_settings (options);
  g_auto (TfWarnings) warnings = { 0 };

  g_ptr_array_add (inputs, tf_input_new_for_bytes ("input", bytes));
  return tf_load (inputs, &settings, NULL, &warnings, NULL, error);
}

TfView *
view_text (TfText text, const char *arguments)
{
  g_autoptr (TfOptions) options = parse_options (arguments);
  g_autoptr (GError) error = NULL;
  g_autoptr (TfRecording) recording = load_text (text, options, &error);
  TfView *view;

  g_assert_no_error (error);
  view = tf_view_new (recording, NULL, options, NULL, NULL, &error);
  g_assert_no_error (error);
  return view;
}

char *
fold_view (const TfView *view)
{
  TfWeights *const columns[] = { view->base.weights, view->other.weights };
  char *text = NULL;
  size_t length = 0;
  FILE *output = open_memstream (&text, &length);
  g_auto (GStrv) warnings = tf_warnings_list (&view->warnings);

  tf_export_folded (output, view->shape, columns + !view->is_comparison, 1 + view->is_comparison);
  for (size_t i = 0; warnings[i] != NULL; i++)
    fprintf (output, "! %s\n", warnings[i]);
  g_assert_cmpint (fclose (output), ==, 0);
  return text;
}

char *
describe_outcome (TfRecording *recording, const TfOptions *options, const GError *load_error)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TfView) view = NULL;

  if (recording == NULL)
    return g_strconcat ("error: ", load_error->message, NULL);
  view = tf_view_new (recording, NULL, options, NULL, NULL, &error);
  if (view == NULL || view->why_empty != NULL)
    return g_strconcat ("error: ", view != NULL ? view->why_empty : error->message, NULL);
  return fold_view (view);
}

char *
fold_text (TfText text, const char *arguments)
{
  g_autoptr (TfOptions) options = parse_options (arguments);
  g_autoptr (GError) error = NULL;
  g_autoptr (TfRecording) recording = load_text (text, options, &error);

  return describe_outcome (recording, options, error);
}

uint32_t
find_node (const TfShape *shape, const char *path)
{
  g_auto (GStrv) steps = g_strsplit (path, ";", -1);
  uint32_t node = TF_ROOT;

  for (size_t i = 0; steps[i] != NULL; i++)
    {
      uint32_t child = node + 1;

      while (child < tf_tree_get_size (shape->tree) &&
             (tf_tree_get_parent (shape->tree, child) != node ||
              !g_str_equal (tf_shape_get_function (shape, child)->name.data, steps[i])))
        child++;
      g_assert_cmpuint (child, <, tf_tree_get_size (shape->tree));
      node = child;
    }
  return node;
}

Scratch
scratch_new (void)
{
  return g_dir_make_tmp ("tailfire-XXXXXX", NULL);
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

void
scratch_free (Scratch folder)
{
  g_assert_no_errno (nftw (folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS));
  g_free (folder);
}

char *
write_file (const char *folder, const char *name, TfText text)
{
  char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_assert_true (g_file_set_contents_full (path, text.data, (gssize) text.length,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

static const char *
pick_name (GRand *random)
{
  return names[g_rand_int_range (random, 0,
                                 g_rand_int_range (random, 1, G_N_ELEMENTS (names) + 1))];
}

GString *
generate_folded (GRand *random, unsigned n_lines)
{
  GString *text = g_string_new (NULL);

  for (unsigned line = 0; line < n_lines; line++)
    {
      for (int depth = g_rand_int_range (random, 1, 8); depth > 0; depth--)
        g_string_append_printf (text, "%s%c", pick_name (random), depth > 1 ? ';' : ' ');
      g_string_append_printf (text, line % 7 == 3 ? "%d.25\n" : "%d\n",
                              g_rand_int_range (random, 1, 1000));
    }
  return text;
}

GString *
generate_perf_script (GRand *random, unsigned n_samples)
{
  GString *text = g_string_new (NULL);

  for (unsigned sample = 0; sample < n_samples; sample++)
    {
      int thread = g_rand_int_range (random, 10, 16);

      g_string_append_printf (text, "worker %d %d/%d %u.%06u: %d %s:\n", thread, thread / 4 * 4,
                              thread, 5 + sample / 100, sample % 100 * 10000,
                              g_rand_int_range (random, 1, 1000),
                              sample % 5 == 4 ? "faults" : "cycles");
      for (int depth = g_rand_int_range (random, 1, 8); depth > 0; depth--)
        g_string_append_printf (text, "\t  4011a0 %s+0x10 (/lib/lib%d.so)\n", pick_name (random),
                                depth % 2);
      g_string_append (text, sample % 41 == 40 ? "noise\n\n" : "\n");
    }
  return text;
}

void
append_trace (GString *json, const char *spans)
{
  g_auto (GStrv) list = g_strsplit (spans, ",", -1);

  g_string_append_printf (json, "{\"traceID\":\"t%zu\",\"spans\":[", json->len);
  for (size_t i = 0; list[i] != NULL; i++)
    {
      g_auto (GStrv) fields = g_strsplit (g_strstrip (list[i]), " ", -1);

      g_string_append_printf (json,
                              "%s{\"spanID\":\"%s\",\"operationName\":\"%s\",\"processID\":\"p\",",
                              i > 0 ? "," : "", fields[0], fields[2]);
      if (!g_str_equal (fields[1], "-"))
        g_string_append_printf (json,
                                "\"references\":[{\"refType\":\"CHILD_OF\",\"spanID\":\"%s\"}],",
                                fields[1]);
      if (fields[5] != NULL)
        g_string_append_printf (json, "\"tags\":[{\"key\":\"span.kind\",\"value\":\"%s\"}],",
                                fields[5]);
      g_string_append_printf (json, "\"startTime\":%s,\"duration\":%s}", fields[3], fields[4]);
    }
  g_string_append (json, "],\"processes\":{\"p\":{\"serviceName\":\"s\"}}}\n");
}

char *
make_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

char *
make_events (const char *spans)
{
  g_auto (GStrv) list = g_strsplit (spans, ", ", -1);
  g_autoptr (GString) json = g_string_new ("[");

  for (size_t i = 0; list[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (list[i], " ", -1);
      g_auto (GStrv) name = g_strsplit (words[0], "=", 2);

      g_string_append_printf (
          json,
          "{'ph':'X','name':'%s','ts':%s,'dur':%s,'pid':1,'tid':%s,'args':{'detail':'%s'}},\n",
          name[0], words[1], words[2], words[3] != NULL ? words[3] : "1",
          name[1] != NULL ? name[1] : "");
    }
  return make_json (json->str);
}

static void
append_order (GString *json, unsigned number, bool is_big)
{
  unsigned start = number * 100000;
  unsigned n_queries = is_big ? 30 : 2;

  g_string_append_printf (
      json, "{'spanID':'r','operationName':'order','processID':'p','startTime':%u,'duration':%u,",
      start, n_queries * 1000 + 100 + number * 37 % 200);
  g_string_append_printf (json, "'tags':[{'key':'tenant','value':'%s'},{'key':'size','value':%u}]}",
                          is_big ? "big" : "small", number * 7 % 50);
  for (unsigned i = 0; i < n_queries; i++)
    {
      g_string_append_printf (
          json,
          ",{'spanID':'q%u','operationName':'query','processID':'p','startTime':%u,'duration':1000,",
          i, start + i * 1000);
      g_string_append (json, "'references':[{'refType':'CHILD_OF','spanID':'r'}]}");
    }
}

GString *
generate_orders (bool has_fault)
{
  GString *json = g_string_new (NULL);

  for (unsigned i = 0; i < 300; i++)
    {
      g_string_append_printf (json, "{'traceID':'trace%03u','spans':[", i);
      if (i % 3 == 0)
        g_string_append_printf (
            json,
            "{'spanID':'r','operationName':'health','processID':'p','startTime':%u,'duration':50}",
            i * 100000);
      else
        append_order (json, i, has_fault && i % 15 == 1);
      g_string_append (json, "],'processes':{'p':{'serviceName':'s'}}}\n");
    }
  g_strdelimit (json->str, "'", '"');
  return json;
}

void
put_hpl (GString *log, const char *layout, ...)
{
  va_list arguments;

  va_start (arguments, layout);
  for (; *layout != '\0'; layout++)
    {
      const char *string = *layout == 's' ? va_arg (arguments, const char *) : NULL;
      int64_t number = string != NULL ? (int64_t) strlen (string) : va_arg (arguments, int);
      int size = *layout == 'l' ? 8 : 4;

      for (int byte = *layout == 'b' ? 0 : size - 1; byte >= 0; byte--)
        g_string_append_c (log, (char) ((uint64_t) number >> (8 * byte)));
      g_string_append (log, string != NULL ? string : "");
    }
  va_end (arguments);
}
