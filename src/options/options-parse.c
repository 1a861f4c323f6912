/* Takes the options from a command line, and lists them in its help. */

#include "options/options.h"

/* Each group runs up to the next one's first option. */
static const struct {
  const char *name;
  const char *title;
  TfOption first;
} groups[] = {
  { "input", N_ ("Input Options:"), TF_OPTION_FORMAT },
  { "selection", N_ ("Selection Options:"), TF_OPTION_METRIC },
  { "shape", N_ ("Shape Options, applied in this order:"), TF_OPTION_STRIP_TEMPLATES },
  { "comparison", N_ ("Comparison Options:"), TF_OPTION_BASE },
  { NULL, NULL, TF_N_OPTIONS },
};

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
  for (size_t i = 0; groups[i].name != NULL; i++)
    {
      GOptionGroup *group = g_option_group_new (groups[i].name, groups[i].title, groups[i].title,
                                                options, NULL);

      g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
      for (TfOption option = groups[i].first; option < groups[i + 1].first; option++)
        add_entry (group, tf_option_get_info (option));
      g_option_context_add_group (context, group);
    }
}
