#include "gui/panes/tables/units-page.h"

#include "browse/request-facts.h"
#include "browse/unit-list.h"
#include "gui/model/comparing.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/list-table.h"
#include "model/quantity.h"

#define MILLISECOND_DIGITS 3

enum {
  COLUMN_SIZE,
  COLUMN_START,
  COLUMN_ERRORS,
  COLUMN_NAME,
  COLUMN_ENDPOINT,
};

typedef struct {
  TfView *view;
  TfUnitListSettings settings; /* it owns the text */
  TfUnitList *list;
} Work;

struct _TfUnitsPage {
  AdwBin parent_instance;

  TfListTable *table;
  GtkLabel *summary;

  TfViewState *state;
  TfJob *job;
  TfUnitListSettings settings; /* it owns the text */
  TfUnitList *list;
};

G_DEFINE_FINAL_TYPE (TfUnitsPage, tf_units_page, ADW_TYPE_BIN)

static void
show_summary (TfUnitsPage *self)
{
  g_autofree char *count = tf_describe_units (self->list->ranking->rule, self->list->rows.length);

  /* Translators: %s is a count such as “3 requests”. */
  tf_label_take_text (self->summary,
                      self->list->is_of_search
                          ? g_strdup_printf (_ ("%s found in all of the input"), count)
                          : g_strdup (count));
}

static void
show_rows (TfUnitsPage *self)
{
  const TfListColumn of_requests[TF_MAX_LIST_COLUMNS] = {
    [COLUMN_SIZE] = { _ ("Duration"), 13, .is_number = true, .is_sortable = true },
    [COLUMN_START] = { _ ("Started"), 14, .is_number = true, .is_sortable = true },
    [COLUMN_ERRORS] = { _ ("Errors"), 10, .is_number = true, .is_sortable = true },
    [COLUMN_NAME] = { _ ("Trace ID"), 20, .is_sortable = true },
    [COLUMN_ENDPOINT] = { _ ("Endpoint"), .is_sortable = true },
  };
  const TfListColumn of_others[TF_MAX_LIST_COLUMNS] = {
    [COLUMN_SIZE] = { _ ("Total"), 20, .is_number = true, .is_sortable = true },
    [COLUMN_NAME] = { _ ("Name"), .is_sortable = true },
  };

  tf_list_table_update (self->table,
                        tf_unit_list_has_requests (self->list) ? of_requests : of_others,
                        (guint) self->list->rows.length);
  show_summary (self);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->list = tf_unit_list_new (work->view, work->settings, cancellable);
}

static void
finish_work (void *owner, void *data)
{
  TfUnitsPage *self = owner;
  Work *work = data;

  g_clear_pointer (&self->list, tf_unit_list_free);
  self->list = g_steal_pointer (&work->list);
  show_rows (self);
}

static void
free_work (void *data)
{
  Work *work = data;

  tf_view_unref (work->view);
  g_free ((char *) work->settings.term.text);
  g_clear_pointer (&work->list, tf_unit_list_free);
  g_free (work);
}

static const TfJobFuncs job_funcs = { .run = run_work,
                                      .finish = finish_work,
                                      .free_work = free_work };

/* Choosing a unit replaces B, so other units of A than requests are offered only if B could be one
 * of them. */
bool
tf_units_page_can_list_base (const TfScene *scene)
{
  if (tf_scene_get_unit_rule (scene).kind == TF_UNIT_REQUEST)
    return tf_scene_is_comparison (scene) && scene->view->profile->base_input == NULL;
  return tf_scene_compares_bands (scene);
}

/* A drag would only make the rows flicker, so they wait for its end. */
static void
refresh (TfUnitsPage *self)
{
  const TfScene *scene = self->state != NULL ? tf_view_state_get_scene (self->state) : NULL;
  Work *work;

  if (scene == NULL || scene->settings.holds_order || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  work = g_new0 (Work, 1);
  work->view = tf_view_ref (scene->view);
  work->settings = self->settings;
  work->settings.term.text = g_strdup (self->settings.term.text);
  work->settings.is_of_base &= tf_units_page_can_list_base (scene);
  tf_job_request (self->job, work);
}

/* Whether side B is only the unit with @id. */
static bool
is_chosen (const TfView *view, uint32_t id)
{
  const TfSide *side = &view->other;

  return view->query->other.only != NULL && view->why_empty == NULL &&
         side->ranking->units[side->range.first].id == id;
}

static void
fill_request (TfUnitsPage *self, uint32_t row, TfListEntry *entry)
{
  const TfView *view = self->list->view;
  const TfRequest *request = &view->recording->requests.items[row];
  const TfScene *scene = tf_view_state_get_scene (self->state);

  entry->texts[COLUMN_SIZE] = tf_format_duration ((double) request->duration *
                                                  TF_NANOSECONDS_PER_MICROSECOND);
  entry->texts[COLUMN_START] = tf_format_time_of_day (tf_request_get_start (view->profile, row),
                                                      MILLISECOND_DIGITS);
  entry->texts[COLUMN_ERRORS] = tf_format_number (tf_request_count_errors (view->profile, row));
  entry->texts[COLUMN_NAME] = g_strdup (request->id);
  entry->texts[COLUMN_ENDPOINT] = g_strdup (
      tf_request_get_endpoint (view->profile, row)->name.data);
  entry->copy_label = _ ("Copy the Trace ID");
  entry->is_current = scene->timeline != NULL && scene->timeline->is_waterfall
                          ? scene->timeline->request == row
                          : is_chosen (view, row);
}

static void
fill_other_unit (TfUnitsPage *self, size_t rank, TfListEntry *entry)
{
  const TfView *view = self->list->view;
  const TfRanking *ranking = self->list->ranking;

  entry->texts[COLUMN_SIZE] = tf_metric_format (tf_view_get_metric (view),
                                                ranking->units[rank].size);
  entry->texts[COLUMN_NAME] = tf_describe_unit (view, ranking, rank);
  entry->copy_label = ranking->rule.kind == TF_UNIT_FILE ? _ ("Copy the Path") : NULL;
  entry->is_current = is_chosen (view, ranking->units[rank].id);
}

static void
fill_entry (void *owner, guint position, TfListEntry *entry)
{
  TfUnitsPage *self = owner;

  entry->copied_column = COLUMN_NAME;
  if (tf_unit_list_has_requests (self->list))
    fill_request (self, self->list->rows.items[position], entry);
  else
    fill_other_unit (self, self->list->rows.items[position], entry);
}

static void
toggle_unit (TfUnitsPage *self, uint32_t id)
{
  g_autofree char *number = g_strdup_printf ("#%u", id + 1);

  if (is_chosen (self->list->view, id))
    tf_view_state_remove_option (self->state, TF_OPTION_ONLY, NULL);
  else
    tf_view_state_add_option (self->state, TF_OPTION_ONLY, number, NULL);
}

static void
choose (void *owner, guint position)
{
  TfUnitsPage *self = owner;
  uint32_t row = self->list->rows.items[position];

  if (tf_unit_list_has_requests (self->list))
    tf_show_request (self->state, self->list->view->profile, row, NULL);
  else
    toggle_unit (self, self->list->ranking->units[row].id);
}

static void
sort (void *owner, TfListOrder order)
{
  static const TfUnitOrder orders[] = {
    [COLUMN_SIZE] = TF_UNIT_BY_SIZE,         [COLUMN_START] = TF_UNIT_BY_START,
    [COLUMN_ERRORS] = TF_UNIT_BY_ERRORS,     [COLUMN_NAME] = TF_UNIT_BY_NAME,
    [COLUMN_ENDPOINT] = TF_UNIT_BY_ENDPOINT,
  };
  TfUnitsPage *self = owner;

  self->settings.order = orders[order.column];
  self->settings.is_descending = order.is_descending;
  refresh (self);
}

void
tf_units_page_set_state (TfUnitsPage *self, TfViewState *state, GtkLabel *summary)
{
  self->state = g_object_ref (state);
  self->summary = g_object_ref (summary);
  tf_object_watch (state, G_CALLBACK (refresh), self, "scene", NULL);
}

void
tf_units_page_set_search (TfUnitsPage *self, TfSearchTerm term)
{
  term.text = g_strdup (term.text);
  g_free ((char *) self->settings.term.text);
  self->settings.term = term;
  tf_job_cancel (self->job);
  refresh (self);
}

void
tf_units_page_set_lists_base (TfUnitsPage *self, bool lists_base)
{
  self->settings.is_of_base = lists_base;
  refresh (self);
}

static void
dispose (GObject *object)
{
  TfUnitsPage *self = TF_UNITS_PAGE (object);

  g_clear_pointer (&self->job, tf_job_free);

  G_OBJECT_CLASS (tf_units_page_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfUnitsPage *self = TF_UNITS_PAGE (object);

  g_clear_object (&self->state);
  g_clear_object (&self->summary);
  g_clear_pointer (&self->list, tf_unit_list_free);
  g_free ((char *) self->settings.term.text);

  G_OBJECT_CLASS (tf_units_page_parent_class)->finalize (object);
}

static void
tf_units_page_class_init (TfUnitsPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
tf_units_page_init (TfUnitsPage *self)
{
  TfListTableFuncs funcs = { .fill = fill_entry, .activate = choose, .sort = sort, .owner = self };

  self->job = tf_job_new (&job_funcs, self);
  self->settings = (TfUnitListSettings){ .order = TF_UNIT_BY_SIZE, .is_descending = true };
  self->table = tf_list_table_new (_ ("Units of the band"), funcs,
                                   (TfListOrder){ .column = COLUMN_SIZE, .is_descending = true });
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}
