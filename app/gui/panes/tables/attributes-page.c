#include "gui/panes/tables/attributes-page.h"

#include "analysis/call-counts.h"
#include "browse/attribute-table.h"
#include "gui/model/comparing.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/list-table.h"
#include "model/quantity.h"

enum {
  COLUMN_BASE,
  COLUMN_OTHER,
  COLUMN_KEY,
  COLUMN_VALUE,
};

typedef struct {
  TfView *view;
  TfAttributeTable *attributes;
} Work;

struct _TfAttributesPage {
  AdwBin parent_instance;

  TfListTable *table;
  GMenuModel *menu_model;
  GtkWidget *menu;
  GtkLabel *summary;

  TfViewState *state;
  TfJob *job;
  TfAttributeTable *attributes;
  TfIds listed;
  char *filter;

  /* Of the row whose menu was opened last. */
  char *key;
  char *condition;
};

G_DEFINE_FINAL_TYPE (TfAttributesPage, tf_attributes_page, ADW_TYPE_BIN)

static void
show_summary (TfAttributesPage *self)
{
  g_autofree char *limit = tf_format_number (TF_MAX_EXAMINED_REQUESTS);

  if (self->attributes->rows.length == 0)
    tf_label_show_text (self->summary, _ ("These requests have no attributes"));
  else if (self->attributes->is_sampled)
    /* Translators: %s is a number. */
    tf_label_take_text (self->summary,
                        g_strdup_printf (_ ("Estimated from up to %s requests of each side"),
                                         limit));
  else
    tf_label_show_text (self->summary, NULL);
}

static void
show_rows (TfAttributesPage *self)
{
  bool is_comparison = self->attributes->is_comparison;
  const TfListColumn columns[TF_MAX_LIST_COLUMNS] = {
    [COLUMN_BASE] = { is_comparison ? _ ("In A") : NULL, 9, .is_number = true,
                      .bar_class = "base" },
    [COLUMN_OTHER] = { is_comparison ? _ ("In B") : _ ("Requests"), 9, .is_number = true,
                       .bar_class = is_comparison ? "other" : "base" },
    [COLUMN_KEY] = { _ ("Attribute"), 28 },
    [COLUMN_VALUE] = { _ ("Value") },
  };

  self->listed.length = 0;
  for (uint32_t i = 0; i < self->attributes->rows.length; i++)
    {
      const TfAttributeRow *row = &self->attributes->rows.items[i];

      if (tf_text_passes_filter (row->key, self->filter) ||
          tf_text_passes_filter (row->text, self->filter))
        tf_vector_push (&self->listed, i);
    }
  tf_list_table_update (self->table, columns, (guint) self->listed.length);
  show_summary (self);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->attributes = tf_attribute_table_new (work->view, cancellable);
}

static void
finish_work (void *owner, void *data)
{
  TfAttributesPage *self = owner;
  Work *work = data;

  g_clear_pointer (&self->attributes, tf_attribute_table_free);
  self->attributes = g_steal_pointer (&work->attributes);
  show_rows (self);
}

static void
free_work (void *data)
{
  Work *work = data;

  tf_view_unref (work->view);
  g_clear_pointer (&work->attributes, tf_attribute_table_free);
  g_free (work);
}

static const TfJobFuncs job_funcs = { .run = run_work,
                                      .finish = finish_work,
                                      .free_work = free_work };

static void
refresh (TfAttributesPage *self)
{
  const TfScene *scene = self->state != NULL ? tf_view_state_get_scene (self->state) : NULL;
  Work *work;

  if (scene == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  work = g_new0 (Work, 1);
  work->view = tf_view_ref (scene->view);
  tf_job_request (self->job, work);
}

static const TfAttributeRow *
get_row (TfAttributesPage *self, guint position)
{
  return &self->attributes->rows.items[self->listed.items[position]];
}

static void
fill_entry (void *owner, guint position, TfListEntry *entry)
{
  const TfAttributeRow *row = get_row (owner, position);

  if (row->has_shares)
    {
      entry->texts[COLUMN_BASE] = tf_format_percent (row->base_share);
      entry->texts[COLUMN_OTHER] = tf_format_percent (row->other_share);
      entry->shares[COLUMN_BASE] = row->base_share;
      entry->shares[COLUMN_OTHER] = row->other_share;
    }
  entry->texts[COLUMN_KEY] = g_strdup (row->key);
  entry->texts[COLUMN_VALUE] = g_strdup (row->text);
  entry->is_strong = row->is_telling && row->other_share > row->base_share;
  entry->starts_group = row->is_first;
}

static void
show_menu (void *owner, guint position)
{
  static const char *const need_value[] = { "attribute.keep", "attribute.exclude",
                                            "attribute.compare" };
  TfAttributesPage *self = owner;
  const TfAttributeRow *row = get_row (self, position);
  GdkRectangle area = tf_list_table_locate_focus (self->table);

  tf_replace_string (&self->key, row->key);
  tf_replace_string (&self->condition, row->condition);
  for (size_t i = 0; i < G_N_ELEMENTS (need_value); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), need_value[i], row->condition != NULL);

  if (self->menu == NULL)
    {
      self->menu = gtk_popover_menu_new_from_model (self->menu_model);
      gtk_popover_set_position (GTK_POPOVER (self->menu), GTK_POS_TOP);
      gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &area);
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
keep (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TfAttributesPage *self = TF_ATTRIBUTES_PAGE (widget);

  if (self->condition != NULL)
    tf_keep_requests (self->state, self->condition);
}

static void
exclude (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TfAttributesPage *self = TF_ATTRIBUTES_PAGE (widget);
  g_autofree char *opposite = self->condition != NULL ? tf_condition_negate (self->condition)
                                                      : NULL;

  if (opposite != NULL)
    tf_keep_requests (self->state, opposite);
}

static void
compare (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TfAttributesPage *self = TF_ATTRIBUTES_PAGE (widget);

  if (self->condition != NULL)
    tf_compare_with_and_without (self->state, self->condition);
}

static void
group (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TfAttributesPage *self = TF_ATTRIBUTES_PAGE (widget);
  g_autofree char *value = g_strconcat (TF_GROUP_BY_ATTRIBUTE, self->key, NULL);

  tf_view_state_add_option (self->state, TF_OPTION_GROUP, value, NULL);
}

void
tf_attributes_page_set_state (TfAttributesPage *self, TfViewState *state, GtkLabel *summary)
{
  self->state = g_object_ref (state);
  self->summary = g_object_ref (summary);
  tf_object_watch (state, G_CALLBACK (refresh), self, "scene", NULL);
}

void
tf_attributes_page_set_filter (TfAttributesPage *self, const char *filter)
{
  tf_replace_string (&self->filter, filter);
  if (self->attributes != NULL)
    show_rows (self);
}

static void
dispose (GObject *object)
{
  TfAttributesPage *self = TF_ATTRIBUTES_PAGE (object);

  g_clear_pointer (&self->job, tf_job_free);
  g_clear_pointer (&self->menu, gtk_widget_unparent);

  G_OBJECT_CLASS (tf_attributes_page_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfAttributesPage *self = TF_ATTRIBUTES_PAGE (object);

  g_clear_object (&self->state);
  g_clear_object (&self->summary);
  g_clear_pointer (&self->attributes, tf_attribute_table_free);
  tf_ids_clear (&self->listed);
  g_free (self->filter);
  g_free (self->key);
  g_free (self->condition);

  G_OBJECT_CLASS (tf_attributes_page_parent_class)->finalize (object);
}

static void
tf_attributes_page_class_init (TfAttributesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/tables/attributes-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TfAttributesPage, menu_model);
  gtk_widget_class_bind_template_callback (widget_class, refresh);

  gtk_widget_class_install_action (widget_class, "attribute.keep", NULL, keep);
  gtk_widget_class_install_action (widget_class, "attribute.exclude", NULL, exclude);
  gtk_widget_class_install_action (widget_class, "attribute.compare", NULL, compare);
  gtk_widget_class_install_action (widget_class, "attribute.group", NULL, group);
}

static void
tf_attributes_page_init (TfAttributesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = tf_job_new (&job_funcs, self);
  self->table = tf_list_table_new (_ ("Attributes"),
                                   (TfListTableFuncs){
                                       .fill = fill_entry, .activate = show_menu, .owner = self },
                                   (TfListOrder){ 0 });
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}
