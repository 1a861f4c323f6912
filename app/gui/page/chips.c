#include "gui/page/chips.h"

#include "analysis/describe.h"
#include "gui/model/scene-facts.h"
#include "gui/widgets/helpers.h"
#include "options/comparison.h"
#include "options/values.h"

#define MAX_CHARACTERS 26

/* Translators: these label the filters in force; %s is a name, a pattern or a number. */
static const char *const labels[TF_N_OPTIONS] = {
  [TF_OPTION_THREAD] = N_ ("Only %s"),
  [TF_OPTION_EXCLUDE_THREAD] = N_ ("Without %s"),
  [TF_OPTION_PROCESS] = N_ ("Process %s"),
  [TF_OPTION_TIME] = N_ ("Seconds %s"),
  [TF_OPTION_ENDPOINT] = N_ ("Endpoint %s"),
  [TF_OPTION_WHERE] = N_ ("Where %s"),
  [TF_OPTION_SERVICE] = N_ ("Service %s"),
  [TF_OPTION_OPERATION] = N_ ("Operation %s"),
  [TF_OPTION_CRITICAL_PATH] = N_ ("Critical path: %s"),
  [TF_OPTION_UNIT] = N_ ("Calls of %s"),
  [TF_OPTION_PERCENTILE] = N_ ("Band %s"),
  [TF_OPTION_ONLY] = N_ ("Only %s"),
  [TF_OPTION_MEAN] = N_ ("Means"),
  [TF_OPTION_BASE_INPUT] = N_ ("Against %s"),
  [TF_OPTION_BASE_TIME] = N_ ("Against seconds %s"),
  [TF_OPTION_BASE_WHERE] = N_ ("Against %s"),
  [TF_OPTION_STRIP_TEMPLATES] = N_ ("No template arguments"),
  [TF_OPTION_MERGE_LAMBDAS] = N_ ("Lambdas merged"),
  [TF_OPTION_MERGE_LINES] = N_ ("Lines merged"),
  [TF_OPTION_HIDE] = N_ ("Hide %s"),
  [TF_OPTION_HIDE_MODULE] = N_ ("Hide module %s"),
  [TF_OPTION_ONLY_MY_CODE] = N_ ("Only my code"),
  [TF_OPTION_FOCUS] = N_ ("Focus %s"),
  [TF_OPTION_COLLAPSE_RECURSION] = N_ ("Recursion collapsed"),
  [TF_OPTION_INVERT] = N_ ("Inverted"),
  [TF_OPTION_GROUP] = N_ ("Split by thread"),
  [TF_OPTION_MAX_DEPTH] = N_ ("Depth up to %s"),
  [TF_OPTION_MIN_PERCENT] = N_ ("Frames from %s percent"),
};

/* The context menu makes patterns that match one name exactly. Those are shown as that name. */
static char *
describe_pattern (const char *pattern, bool is_path)
{
  g_autoptr (GString) name = g_string_new (NULL);

  g_autofree char *exact = NULL;

  for (const char *c = pattern + (pattern[0] == '^'); c[0] != '\0' && c[1] != '\0'; c++)
    g_string_append_c (name, c[0] == '\\' ? *++c : c[0]);

  exact = tf_pattern_new_exact (name->str);
  if (!g_str_equal (exact, pattern))
    return g_strdup (pattern);
  return g_strdup (is_path ? tf_text_after_last (tf_text (name->str), '/').data : name->str);
}

static char *
describe_thread (const TfRecording *recording, const char *value)
{
  for (size_t i = recording != NULL ? recording->threads.length : 0; i-- > 0;)
    {
      g_autofree char *selector = tf_thread_get_selector (&recording->threads.items[i]);

      if (g_str_equal (selector, value))
        return g_strdup (recording->threads.items[i].name);
    }
  return g_strdup (value);
}

static char *
describe_unit (const TfScene *scene, const char *value)
{
  g_autofree char *name = NULL;
  size_t rank;

  if (scene == NULL || value[0] != '#' ||
      !tf_ranking_find_unit (tf_scene_get_ranking (scene), tf_scene_get_recording (scene), value,
                             &rank))
    return g_path_get_basename (value);
  name = tf_describe_unit (scene->view, tf_scene_get_ranking (scene), rank);
  return g_path_get_basename (name);
}

static char *
describe_value (TfViewState *state, TfOption option, const char *value)
{
  if (option == TF_OPTION_ONLY)
    return describe_unit (tf_view_state_get_scene (state), value);
  if (option == TF_OPTION_UNIT)
    return g_strdup (value + strlen ("span:"));
  if (option == TF_OPTION_BASE_INPUT)
    return g_path_get_basename (value);
  if (option == TF_OPTION_THREAD || option == TF_OPTION_EXCLUDE_THREAD)
    return describe_thread (tf_view_state_get_recording (state), value);
  if (option == TF_OPTION_HIDE || option == TF_OPTION_HIDE_MODULE || option == TF_OPTION_FOCUS)
    return describe_pattern (value, option == TF_OPTION_HIDE_MODULE);
  return g_strdup (value);
}

static char *
describe (TfViewState *state, TfOption option, const char *value)
{
  g_autofree char *described = describe_value (state, option, value);
  g_auto (GStrv) parts = g_strsplit (_ (labels[option]), "%s", 2);

  if (option == TF_OPTION_GROUP && g_str_equal (value, "process"))
    return g_strdup (_ ("Split by process"));
  if (option == TF_OPTION_GROUP && g_str_has_prefix (value, TF_GROUP_BY_ATTRIBUTE))
    /* Translators: %s is the key of an attribute, such as “tenant.id”. */
    return g_strdup_printf (_ ("Split by %s"), value + strlen (TF_GROUP_BY_ATTRIBUTE));
  if (option == TF_OPTION_BASE_TIME && g_str_equal (value, TF_REST_OF_TIME))
    return g_strdup (_ ("Against the rest"));
  if (option == TF_OPTION_EXCLUDE_THREAD && g_str_equal (value, "*"))
    return g_strdup (_ ("No threads"));
  return g_strjoinv (described, parts);
}

/* With no @value, the chip stands for all of the option's. */
static void
add_chip (GtkBox *box, const char *description, TfOption option, const char *value)
{
  g_autofree char *clean = tf_text_repair (tf_text (description));
  g_autofree char *text = tf_text_abridge (clean);
  /* Translators: %s is the label of a filter, such as “Inverted”. */
  g_autofree char *purpose = g_strdup_printf (_ ("Remove the filter “%s”"), text);
  bool is_long = g_utf8_strlen (text, -1) > MAX_CHARACTERS;
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", content, "valign", GTK_ALIGN_CENTER,
                                  "tooltip-text", purpose, NULL);

  gtk_box_append (GTK_BOX (content),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize",
                                is_long ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE,
                                "width-chars", is_long ? MAX_CHARACTERS * 2 / 3 : -1,
                                "max-width-chars", MAX_CHARACTERS, NULL));
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("window-close-symbolic"));

  gtk_widget_add_css_class (chip, "chip");
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose,
                                  -1);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (chip), "win.remove-option");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (chip), "(s^ay)",
                                    tf_option_get_info (option)->name, value != NULL ? value : "");
  gtk_box_append (box, chip);
}

static void
add_chips (GtkBox *box, TfViewState *state, TfOption option)
{
  const char *const *values = tf_options_get_all (tf_view_state_get_options (state), option);
  guint count = g_strv_length ((GStrv) values);

  if (count > 2 && (option == TF_OPTION_THREAD || option == TF_OPTION_EXCLUDE_THREAD))
    {
      g_autofree char *text =
          g_strdup_printf (option == TF_OPTION_THREAD
                               ? tf_ngettext ("Only %u thread", "Only %u threads", count)
                               : tf_ngettext ("Without %u thread", "Without %u threads", count),
                           count);

      add_chip (box, text, option, NULL);
      return;
    }

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *text = describe (state, option, values[i]);

      add_chip (box, text, option, values[i]);
    }
}

/* In a comparison, the band is a side and not a filter. Of the units, only calls leave anything
 * out. */
static bool
has_chip (const TfOptions *options, TfOption option)
{
  if (option == TF_OPTION_UNIT)
    return tf_options_has (options, option, NULL) &&
           g_str_has_prefix (tf_options_get (options, option), "span:");
  return labels[option] != NULL &&
         (option != TF_OPTION_PERCENTILE || !tf_options_compare (options));
}

/* One endpoint is named on its own button, and all of the time is no filter. */
static bool
goes_without_saying (const TfOptions *options, TfOption option)
{
  if (option == TF_OPTION_ENDPOINT)
    return g_strv_length ((GStrv) tf_options_get_all (options, option)) == 1;
  return option == TF_OPTION_BASE_TIME && tf_options_has (options, option, TF_ALL_TIME);
}

void
tf_chips_fill (GtkBox *box, TfViewState *state)
{
  const TfOptions *options = tf_view_state_get_options (state);
  const TfRecording *recording = tf_view_state_get_recording (state);
  bool has_traces = recording != NULL && recording->spans.length > 0;
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    if (has_chip (options, option) && !(has_traces && goes_without_saying (options, option)))
      add_chips (box, state, option);
}

void
tf_chips_remove_all (TfOptions *options)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    if (has_chip (options, option) && option != TF_OPTION_BASE_INPUT)
      tf_options_remove (options, option, NULL);
}
