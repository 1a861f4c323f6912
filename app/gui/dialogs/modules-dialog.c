#include "gui/dialogs/modules-dialog.h"

#include "base/i18n.h"
#include "gui/compat.h"
#include "gui/widgets/helpers.h"

#define WIDTH 640
#define HEIGHT 540

/* Each row is a widget. Those that lack the most come first. */
#define MAX_ROWS 200

static void
add_line (GString *text, const char *title, const char *value)
{
  g_autofree char *abridged = tf_text_abridge (value);

  if (value[0] != '\0')
    /* Translators: a title such as “Build ID”, and its value. */
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("%s: %s"), title, abridged);
}

static GtkWidget *
create_row (const TfModule *module)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  g_autofree char *name = tf_text_abridge (tf_text_after_last (tf_text (module->path), '/').data);
  g_autoptr (GString) details = g_string_new (tf_module_describe_supply (module));

  add_line (details, _ ("Build ID"), module->build_id);
  add_line (details, _ ("File"),
            module->binary[0] != '\0' || module->path[0] != '/' ? module->binary : module->path);
  add_line (details, _ ("Debug file"), module->debug_file);

  /* These come second, so that they are never taken for markup. */
  g_object_set (row, "title", name, "subtitle", details->str, NULL);
  if (module->is_missed)
    {
      GtkWidget *icon = gtk_image_new_from_icon_name ("dialog-warning-symbolic");

      tf_widget_set_accessible_name (icon, _ ("Symbols are missing"));
      gtk_widget_add_css_class (icon, "warning");
      adw_action_row_add_suffix (row, icon);
    }
  return GTK_WIDGET (row);
}

/* A dialog may be a window of its own, from which its parent's actions are out of reach. */
static void
on_button_clicked (GtkWidget *button, GActionGroup *parent)
{
  g_autofree char *action = g_strdup (gtk_widget_get_name (button));

  tf_dialog_close (button);
  g_action_group_activate_action (parent, action, NULL);
}

static GtkWidget *
create_button (GtkWindow *parent, const char *label, const char *action)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);

  gtk_widget_set_name (button, action);
  gtk_widget_set_sensitive (button,
                            g_action_group_get_action_enabled (G_ACTION_GROUP (parent), action));
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_button_clicked), parent, 0);
  return button;
}

void
tf_modules_dialog_show (GtkWindow *parent, const TfModules *modules)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *header = adw_header_bar_new ();
  GtkWidget *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "vexpand", TRUE, NULL);
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());

  for (size_t i = 0; i < MIN (modules->list.length, MAX_ROWS); i++)
    adw_preferences_group_add (group, create_row (&modules->list.items[i]));
  if (modules->list.length > MAX_ROWS)
    adw_preferences_group_set_description (
        group, _ ("There are too many to list. These lack the most symbols."));
  adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);

  adw_header_bar_pack_start (ADW_HEADER_BAR (header),
                             create_button (parent, _ ("Choose _Folder…"), "choose-symbols"));
  adw_header_bar_pack_end (ADW_HEADER_BAR (header),
                           create_button (parent, _ ("_Download"), "download-symbols"));
  gtk_box_append (GTK_BOX (content), header);
  gtk_box_append (GTK_BOX (content), page);
  tf_dialog_present (tf_dialog_new (_ ("Modules"), content, WIDTH, HEIGHT), parent, NULL);
}
