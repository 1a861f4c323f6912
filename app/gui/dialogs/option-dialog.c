#include "gui/dialogs/option-dialog.h"

#include "gui/compat.h"

static const struct {
  const char *heading;
  const char *body;
  const char *example;
} texts[TF_N_OPTIONS] = {
  [TF_OPTION_TIME] = { N_ ("Time Range"),
                       N_ ("Keep the samples of these seconds, counted from the first sample."),
                       "0.5-2" },
  [TF_OPTION_BASE_TIME] = { N_ ("Time Range to Compare With"),
                            N_ ("The samples of these seconds become side A."), "0-0.5" },
  [TF_OPTION_HIDE] = { N_ ("Hide Functions"),
                       N_ ("Frames whose name matches this regular expression are taken out. Their own weight goes to their callers."),
                       "^std::" },
  [TF_OPTION_HIDE_MODULE] = { N_ ("Hide Modules"),
                              N_ ("Frames whose module matches this regular expression are taken out. Their own weight goes to their callers."),
                              "libc|kernel" },
  [TF_OPTION_FOCUS] = { N_ ("Focus on Functions"),
                        N_ ("Only stacks with a frame that matches this regular expression are kept, and each starts at that frame."),
                        "^malloc$" },
  [TF_OPTION_MAX_DEPTH] = { N_ ("Limit the Depth"),
                            N_ ("Frames deeper than this are cut. Their weight stays with their callers."),
                            "10" },
  [TF_OPTION_MIN_PERCENT] = { N_ ("Cut Small Frames"),
                              N_ ("Frames under this percentage of the total are cut. Their weight stays with their callers."),
                              "0.5" },
};

typedef struct {
  TfViewState *state;
  TfOption option;
  GtkWidget *dialog;
  GtkEditable *entry;
  GtkLabel *fault;
} Question;

static void
question_free (void *data)
{
  g_object_unref (((Question *) data)->state);
  g_free (data);
}

static void
on_changed (Question *question)
{
  const char *value = gtk_editable_get_text (question->entry);
  g_autoptr (GError) error = NULL;
  bool is_valid = value[0] != '\0' && tf_option_get_info (question->option)->check (value, &error);

  gtk_label_set_text (question->fault, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (question->fault), error != NULL);
  tf_alert_set_response_enabled (question->dialog, "apply", is_valid);
}

static void
on_apply (Question *question)
{
  tf_view_state_add_option (question->state, question->option,
                            gtk_editable_get_text (question->entry), NULL);
}

void
tf_option_dialog_show (GtkWindow *parent, TfViewState *state, TfOption option)
{
  g_autoptr (GtkBuilder) builder = NULL;
  const char *value;
  Question *question;

  if (option >= TF_N_OPTIONS || texts[option].heading == NULL)
    return;

  builder = gtk_builder_new_from_resource (TF_RESOURCE_PATH "/dialogs/option-dialog.ui");
  question = g_new (Question, 1);
  *question = (Question){
    .state = g_object_ref (state),
    .option = option,
    .dialog = tf_alert_new (_ (texts[option].heading), _ (texts[option].body)),
    .entry = GTK_EDITABLE (gtk_builder_get_object (builder, "entry")),
    .fault = GTK_LABEL (gtk_builder_get_object (builder, "fault")),
  };

  tf_alert_add_response (question->dialog, "cancel", _ ("_Cancel"), false);
  tf_alert_add_response (question->dialog, "apply", _ ("_Apply"), true);
  g_object_set (question->dialog, "extra-child", gtk_builder_get_object (builder, "fields"),
                "default-response", "apply", "close-response", "cancel", NULL);
  gtk_entry_set_placeholder_text (GTK_ENTRY (question->entry), texts[option].example);
  gtk_accessible_update_property (GTK_ACCESSIBLE (question->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (texts[option].heading), -1);

  value = tf_options_get (tf_view_state_get_options (state), option);
  if (value != NULL && !tf_option_get_info (option)->is_repeatable)
    gtk_editable_set_text (question->entry, value);

  g_object_set_data_full (G_OBJECT (question->dialog), "tf-question", question, question_free);
  g_signal_connect_swapped (question->entry, "changed", G_CALLBACK (on_changed), question);
  g_signal_connect_swapped (question->dialog, "response::apply", G_CALLBACK (on_apply), question);
  on_changed (question);

  tf_dialog_present (question->dialog, parent, GTK_WIDGET (question->entry));
}
