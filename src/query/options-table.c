/* Each option's name, help and check, and their parsing from a command line. */

#include "import/formats.h"
#include "query/options.h"
#include "query/values.h"

#define MAX_JOBS 1024

static bool
check_format (const char *value, GError **error)
{
  g_autofree char *names = tf_format_list_names ();

  return tf_parse_choice (value, names, error);
}

static bool
check_count (const char *value, GError **error)
{
  return tf_parse_count (value, &(uint32_t){ 0 }, error);
}

static bool
check_jobs (const char *value, GError **error)
{
  uint32_t count;

  return tf_parse_count (value, &count, error) &&
         (count <= MAX_JOBS || tf_fail (error, TF_ERROR_USAGE, _ ("the most is %d"), MAX_JOBS));
}

static bool
check_time (const char *value, GError **error)
{
  return tf_parse_time_range (value, &(TfTimeRange){ 0 }, error);
}

static bool
check_regex (const char *value, GError **error)
{
  g_autoptr (GRegex) regex = tf_parse_regex (value, error);

  return regex != NULL;
}

static bool
check_group (const char *value, GError **error)
{
  return tf_parse_choice (value, "process, thread", error);
}

static bool
check_percent (const char *value, GError **error)
{
  return tf_parse_percent (value, &(TfDecimal){ 0 }, error);
}

/* clang-format off */
static const TfOptionInfo table[TF_N_OPTIONS] = {
  [TF_OPTION_FORMAT] = { "format", TF_STAGE_INPUT,
    N_("Read every input as this format, whatever it looks like"), N_("NAME"), check_format },
  [TF_OPTION_ONE_COLUMN] = { "one-column", TF_STAGE_INPUT,
    N_("Folded lines end in one weight, even if names end in a number") },
  [TF_OPTION_JOBS] = { "jobs", TF_STAGE_INPUT,
    N_("Read on this many threads (default: one for each core)"), "N", check_jobs },

  [TF_OPTION_METRIC] = { "metric", TF_STAGE_SELECTION,
    N_("Weigh samples by this metric"), N_("NAME") },
  [TF_OPTION_THREAD] = { "thread", TF_STAGE_SELECTION,
    N_("Keep the thread with this id, or those named like this glob"), "X", NULL, true },
  [TF_OPTION_EXCLUDE_THREAD] = { "exclude-thread", TF_STAGE_SELECTION,
    N_("Leave out the thread with this id, or those named like this glob"), "X", NULL, true },
  [TF_OPTION_PROCESS] = { "process", TF_STAGE_SELECTION,
    N_("Keep the process with this id, or those named like this glob"), "X", NULL, true },
  [TF_OPTION_TIME] = { "time", TF_STAGE_SELECTION,
    N_("Keep these seconds, counted from the first sample"), N_("FROM-TO"), check_time },

  [TF_OPTION_STRIP_TEMPLATES] = { "strip-templates", TF_STAGE_SHAPE,
    N_("Remove template arguments from names") },
  [TF_OPTION_HIDE] = { "hide", TF_STAGE_SHAPE,
    N_("Take out matching frames; their weight goes to the caller"), "REGEX", check_regex, true },
  [TF_OPTION_HIDE_MODULE] = { "hide-module", TF_STAGE_SHAPE,
    N_("Take out the frames of matching modules"), "REGEX", check_regex, true },
  [TF_OPTION_FOCUS] = { "focus", TF_STAGE_SHAPE,
    N_("Keep stacks with a matching frame, and start them there"), "REGEX", check_regex },
  [TF_OPTION_COLLAPSE_RECURSION] = { "collapse-recursion", TF_STAGE_SHAPE,
    N_("Make a run of the same frame one frame") },
  [TF_OPTION_INVERT] = { "invert", TF_STAGE_SHAPE,
    N_("Put the leaf of each stack first") },
  [TF_OPTION_GROUP] = { "group", TF_STAGE_SHAPE,
    N_("Add a root frame for each process or thread"), "process|thread", check_group, true },
  [TF_OPTION_MAX_DEPTH] = { "max-depth", TF_STAGE_SHAPE,
    N_("Cut frames deeper than this"), "N", check_count },
  [TF_OPTION_MIN_PERCENT] = { "min-percent", TF_STAGE_SHAPE,
    N_("Cut frames under this percentage of the total"), "X", check_percent },
};

static const struct {
  const char *name;
  TfStage stages;
  const char *title;
  const char *help;
} groups[] = {
  { "input", TF_STAGE_INPUT, N_("Input Options:"), N_("Show the options for reading") },
  { "selection", TF_STAGE_SELECTION, N_("Selection Options:"),
    N_("Show the options that choose samples") },
  { "shape", TF_STAGE_SHAPE, N_("Shape Options, applied in this order:"),
    N_("Show the options that rewrite stacks") },
};
/* clang-format on */

const TfOptionInfo *
tf_option_get_info (TfOption option)
{
  return &table[option];
}

TfOption
tf_option_find (const char *name)
{
  TfOption option = 0;

  while (option < TF_N_OPTIONS && !g_str_equal (table[option].name, name))
    option++;
  return option;
}

static gboolean
parse_option (const char *name, const char *value, void *options, GError **error)
{
  return tf_options_add (options, tf_option_find (name + strlen ("--")), value != NULL ? value : "",
                         error);
}

static void
add_entry (GOptionGroup *group, const TfOptionInfo *info)
{
  /* As a file name, a value arrives byte for byte in every locale. */
  int flags = info->argument != NULL ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG;
  const GOptionEntry entries[] = {
    { info->name, 0, flags, G_OPTION_ARG_CALLBACK, (void *) parse_option, info->help,
      info->argument },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
}

void
tf_options_add_to_context (TfOptions *options, GOptionContext *context)
{
  for (size_t i = 0; i < G_N_ELEMENTS (groups); i++)
    {
      GOptionGroup *group = g_option_group_new (groups[i].name, groups[i].title, groups[i].help,
                                                options, NULL);

      g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
      for (TfOption option = 0; option < TF_N_OPTIONS; option++)
        if ((table[option].stage & groups[i].stages) != 0)
          add_entry (group, &table[option]);
      g_option_context_add_group (context, group);
    }
}
