#include "gui/dialogs/help-dialog.h"

#include "base/i18n.h"
#include "gui/compat.h"
#include "gui/widgets/markdown.h"

#define WIDTH 800
#define HEIGHT 620

/* In the order of the chooser. */
static const char *const pages[] = {
  "guide-profile.md", "guide-p99.md", "guide-regression.md", "guide-waits.md",
  "guide-sharing.md", "window.md",    "investigating.md",    "diagnosis.md",
  "attributes.md",    "comparing.md", "recordings.md",       "waits.md",
  "calls.md",         "joining.md",   "traces.md",           "live.md",
  "servers.md",       "sharing.md",   "formats.md",          "other-profilers.md",
  "command-line.md",  "glossary.md",  "flatpak.md",
};

struct _TfHelpDialog {
  AdwBin parent_instance;

  GtkDropDown *chooser;
  GtkStringList *titles;
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;

  char *anchor; /* of the heading to scroll to, or NULL */
  guint frames_to_wait;
};

G_DEFINE_FINAL_TYPE (TfHelpDialog, tf_help_dialog, ADW_TYPE_BIN)

static GBytes *
read_page (guint index)
{
  g_autofree char *path = g_strconcat (TF_RESOURCE_PATH "/help/", pages[index], NULL);

  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static gboolean
scroll_to_anchor (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  TfHelpDialog *self = TF_HELP_DIALOG (widget);
  GtkWidget *block = gtk_widget_get_first_child (adw_clamp_get_child (self->clamp));
  graphene_rect_t area = { 0 };

  if (--self->frames_to_wait > 0)
    return G_SOURCE_CONTINUE;
  while (block != NULL && g_strcmp0 (gtk_widget_get_name (block), self->anchor) != 0)
    block = gtk_widget_get_next_sibling (block);
  if (block == NULL || !gtk_widget_compute_bounds (block, GTK_WIDGET (self->clamp), &area))
    area.origin.y = 0;

  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller),
                            (double) area.origin.y);
  g_clear_pointer (&self->anchor, g_free);
  return G_SOURCE_REMOVE;
}

/* A new page has its places only after a frame's layout. */
static void
scroll_soon (TfHelpDialog *self)
{
  if (self->frames_to_wait == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_anchor, NULL, NULL);
  self->frames_to_wait = 2;
}

/* Only an address on the web is left to GTK, which opens a browser. */
static gboolean
follow_link (TfHelpDialog *self, const char *link)
{
  g_auto (GStrv) parts = g_strsplit (link, "#", 2);

  if (g_str_has_prefix (link, "https://"))
    return FALSE;
  g_free (self->anchor);
  self->anchor = g_strdup (parts[1]);
  scroll_soon (self);

  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    if (g_str_equal (pages[i], parts[0]))
      gtk_drop_down_set_selected (self->chooser, i);
  return TRUE;
}

/* The label whose link was followed is still in use, so the old page is freed later. */
static void
show_page (TfHelpDialog *self)
{
  g_autoptr (GBytes) text = read_page (gtk_drop_down_get_selected (self->chooser));
  GtkWidget *old = adw_clamp_get_child (self->clamp);

  if (old != NULL)
    g_object_set_data_full (G_OBJECT (self), "tf-old-page", g_object_ref (old), g_object_unref);
  adw_clamp_set_child (self->clamp, tf_markdown_render (g_bytes_get_data (text, NULL),
                                                        G_CALLBACK (follow_link), self));
  scroll_soon (self);
}

static void
finalize (GObject *object)
{
  g_free (TF_HELP_DIALOG (object)->anchor);
  G_OBJECT_CLASS (tf_help_dialog_parent_class)->finalize (object);
}

static void
tf_help_dialog_class_init (TfHelpDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/dialogs/help-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TfHelpDialog, chooser);
  gtk_widget_class_bind_template_child (widget_class, TfHelpDialog, titles);
  gtk_widget_class_bind_template_child (widget_class, TfHelpDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, TfHelpDialog, clamp);
}

static void
tf_help_dialog_init (TfHelpDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      g_autoptr (GBytes) bytes = read_page (i);
      const char *text = (const char *) g_bytes_get_data (bytes, NULL) + strlen ("# ");
      g_autofree char *title = g_strndup (text, strcspn (text, "\n"));

      gtk_string_list_append (self->titles, title);
    }
}

void
tf_help_dialog_show (GtkWindow *parent, const char *page)
{
  TfHelpDialog *self = g_object_new (TF_TYPE_HELP_DIALOG, NULL);

  follow_link (self, page);
  show_page (self);
  g_signal_connect_swapped (self->chooser, "notify::selected", G_CALLBACK (show_page), self);
  tf_dialog_present (tf_dialog_new (_ ("Help"), GTK_WIDGET (self), WIDTH, HEIGHT), parent,
                     GTK_WIDGET (self->scroller));
}
