#include "options/options.h"

#include "base/shell.h"
#include "import/format-table.h"
#include "model/quantity.h"
#include "options/values.h"

struct TfOptions {
  GPtrArray *values[TF_N_OPTIONS];
};

TfOptions *
tf_options_new (void)
{
  TfOptions *options = g_new (TfOptions, 1);

  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    options->values[option] = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return options;
}

TfOptions *
tf_options_copy (const TfOptions *options)
{
  TfOptions *copy = tf_options_new ();

  tf_options_replace (copy, options, TF_STAGE_ALL);
  return copy;
}

void
tf_options_replace (TfOptions *options, const TfOptions *source, TfStage stages)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    {
      if ((tf_option_get_info (option)->stage & stages) == 0)
        continue;
      tf_options_remove (options, option, NULL);
      for (guint i = 0; source != NULL && i < source->values[option]->len; i++)
        g_ptr_array_add (options->values[option], g_strdup (source->values[option]->pdata[i]));
    }
}

void
tf_options_free (TfOptions *options)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    g_ptr_array_unref (options->values[option]);
  g_free (options);
}

bool
tf_options_add (TfOptions *options, TfOption option, const char *value, GError **error)
{
  const TfOptionInfo *info = tf_option_get_info (option);
  char *copy;

  if (info->check != NULL && !info->check (value, error))
    {
      g_prefix_error (error, "--%s: ", info->name);
      return false;
    }

  copy = g_strdup (value);
  if (!info->is_repeatable)
    tf_options_remove (options, option, NULL);
  g_ptr_array_add (options->values[option], copy);
  return true;
}

void
tf_options_add_default (TfOptions *options, TfOption option, const char *value)
{
  if (!tf_options_has (options, option, NULL))
    tf_options_add (options, option, value, NULL);
}

void
tf_options_remove (TfOptions *options, TfOption option, const char *value)
{
  GPtrArray *values = options->values[option];

  for (guint i = values->len; i-- > 0;)
    if (value == NULL || g_str_equal (values->pdata[i], value))
      g_ptr_array_remove_index (values, i);
}

bool
tf_options_has (const TfOptions *options, TfOption option, const char *value)
{
  if (value == NULL)
    return options->values[option]->len > 0;
  return g_strv_contains (tf_options_get_all (options, option), value);
}

const char *
tf_options_get (const TfOptions *options, TfOption option)
{
  return tf_options_get_all (options, option)[0];
}

const char *const *
tf_options_get_all (const TfOptions *options, TfOption option)
{
  return (const char *const *) options->values[option]->pdata;
}

bool
tf_options_affect (const TfOptions *options, TfStage stages)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    if ((tf_option_get_info (option)->stage & stages) != 0 &&
        tf_options_has (options, option, NULL))
      return true;
  return false;
}

bool
tf_options_equal (const TfOptions *a, const TfOptions *b, TfStage stages)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    if ((tf_option_get_info (option)->stage & stages) != 0 &&
        !g_strv_equal (tf_options_get_all (a, option), tf_options_get_all (b, option)))
      return false;
  return true;
}

char *
tf_options_quote (const TfOptions *options, TfOption first, TfOption last)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new_with_free_func (g_free);

  for (TfOption option = first; option <= last; option++)
    for (const char *const *value = tf_options_get_all (options, option); *value != NULL; value++)
      g_ptr_array_add (given,
                       g_strdup_printf ("--%s “%s”", tf_option_get_info (option)->name, *value));
  return tf_format_list (given);
}

void
tf_options_append_to_command (const TfOptions *options, GString *command)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    for (const char *const *value = tf_options_get_all (options, option); *value != NULL; value++)
      if (tf_option_get_info (option)->argument != NULL)
        tf_shell_append_option (command, tf_option_get_info (option)->name, *value);
      else
        g_string_append_printf (command, " --%s", tf_option_get_info (option)->name);
}

TfReadSettings
tf_options_get_read_settings (const TfOptions *options)
{
  TfReadSettings settings = {
    .one_column = tf_options_has (options, TF_OPTION_ONE_COLUMN, NULL),
    .symbol_paths = { tf_options_get (options, TF_OPTION_SYSROOT),
                      tf_options_get_all (options, TF_OPTION_SYMBOLS) },
    .shows_inlined = tf_options_has (options, TF_OPTION_INLINE, NULL),
    .splits_unknown = tf_options_has (options, TF_OPTION_SPLIT_UNKNOWN, NULL),
    .asks_debuginfod = tf_options_has (options, TF_OPTION_DEBUGINFOD, NULL),
  };

  if (tf_options_has (options, TF_OPTION_FORMAT, NULL))
    settings.format = tf_format_find (tf_options_get (options, TF_OPTION_FORMAT));
  if (tf_options_has (options, TF_OPTION_JOBS, NULL))
    tf_parse_count (tf_options_get (options, TF_OPTION_JOBS), &settings.n_threads, NULL);
  return settings;
}
