#include "gui/panes/tables/instructions-page.h"

#include "analysis/disassembly.h"
#include "gui/model/exploring.h"
#include "gui/model/job.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/list-table.h"
#include "model/quantity.h"

enum {
  COLUMN_FIRST,  /* the self weight; in a comparison, that of A */
  COLUMN_SECOND, /* the weight with calls; or the self weight of B */
  COLUMN_ADDRESS,
  COLUMN_INSTRUCTION,
  COLUMN_LINE,
};

typedef struct {
  TfView *view;
  uint32_t function;
  TfDisassembly disassembly;
} Work;

struct _TfInstructionsPage {
  AdwBin parent_instance;

  TfListTable *table;
  GtkLabel *summary;
  TfViewState *state;
  TfJob *job;
  Work shown; /* without a view while there is nothing */
};

G_DEFINE_FINAL_TYPE (TfInstructionsPage, tf_instructions_page, ADW_TYPE_BIN)

static char *
format_address (const TfWeighedInstruction *instruction)
{
  return g_strdup_printf ("%" G_GINT64_MODIFIER "x", instruction->address);
}

/* As in `perf annotate`, the share is of the function. */
static void
fill_weight (TfListEntry *entry, size_t column, const TfView *view, const TfSide *side,
             int64_t weight, int64_t sum)
{
  g_autofree char *amount = NULL;
  g_autofree char *percent = NULL;

  if (weight == 0)
    return;
  entry->shares[column] = (double) weight / (double) sum;
  amount = tf_format_amount (tf_weights_get_amount (side->weights, weight),
                             tf_view_get_metric (view));
  percent = tf_format_percent (entry->shares[column]);
  entry->texts[column] = g_strdup_printf ("%s · %s", amount, percent);
}

static void
fill (void *owner, guint position, TfListEntry *entry)
{
  const Work *shown = &TF_INSTRUCTIONS_PAGE (owner)->shown;
  const TfDisassembly *disassembly = &shown->disassembly;
  const TfWeighedInstruction *instruction = &disassembly->instructions.items[position];
  const TfView *view = shown->view;

  fill_weight (entry, view->is_comparison ? COLUMN_SECOND : COLUMN_FIRST, view, &view->other,
               instruction->weight.self, disassembly->sum.self);
  if (view->is_comparison)
    fill_weight (entry, COLUMN_FIRST, view, &view->base, instruction->base_weight.self,
                 disassembly->base_sum.self);
  else if (instruction->weight.total > instruction->weight.self)
    fill_weight (entry, COLUMN_SECOND, view, &view->other, instruction->weight.total,
                 disassembly->sum.total);

  entry->texts[COLUMN_ADDRESS] = format_address (instruction);
  entry->texts[COLUMN_INSTRUCTION] = g_strdup (instruction->text);
  if (instruction->position.file != NULL)
    entry->texts[COLUMN_LINE] =
        g_strdup_printf ("%s:%u",
                         tf_text_after_last (tf_text (instruction->position.file), '/').data,
                         instruction->position.line);
  entry->is_strong = position == disassembly->heaviest;
  entry->starts_group = instruction->starts_copy;
}

static void
show_rows (TfInstructionsPage *self)
{
  const TfDisassembly *disassembly = &self->shown.disassembly;
  bool compares = self->shown.view != NULL && self->shown.view->is_comparison;
  bool has_lines = disassembly->instructions.length > 0 &&
                   disassembly->instructions.items[disassembly->heaviest].position.file != NULL;
  const TfListColumn columns[TF_MAX_LIST_COLUMNS] = {
    [COLUMN_FIRST] = { compares ? _ ("Self in A") : _ ("Self"), 19, .is_number = true,
                       .bar_class = compares ? "base" : "heat" },
    [COLUMN_SECOND] = { compares ? _ ("Self in B") : _ ("With Calls"), 19, .is_number = true,
                        .bar_class = compares ? "other" : NULL },
    [COLUMN_ADDRESS] = { _ ("Address"), 11, .is_number = true, .is_code = true },
    [COLUMN_INSTRUCTION] = { _ ("Instruction"), .is_code = true },
    [COLUMN_LINE] = { has_lines ? _ ("Line") : NULL, 20 },
  };

  tf_list_table_update (self->table, columns, (guint) disassembly->instructions.length);
}

static char *
summarize (const Work *work)
{
  const TfDisassembly *disassembly = &work->disassembly;
  g_autofree char *name = tf_text_abridge (
      tf_functions_get (work->view->shape->functions, work->function)->name.data);
  g_autofree char *address = NULL;

  if (disassembly->why_empty != NULL)
    return g_strdup (disassembly->why_empty);
  if (disassembly->has_unknown)
    /* Translators: %s is the name of a function. */
    return g_strdup_printf (
        _ ("Some instructions of %s are unknown, and those after them may be misread"), name);

  address = format_address (&disassembly->instructions.items[disassembly->heaviest]);
  /* Translators: the name of a function, and a hexadecimal address. */
  return g_strdup_printf (_ ("%s, heaviest at %s"), name, address);
}

static void
clear_work (Work *work)
{
  tf_disassembly_clear (&work->disassembly);
  g_clear_pointer (&work->view, tf_view_unref);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->disassembly = tf_disassembly_new (work->view, work->function);
}

/* While only the weights change, the reader keeps the place. */
static void
show_work (void *owner, void *data)
{
  TfInstructionsPage *self = owner;
  Work *work = data;
  bool is_same = self->shown.view != NULL && self->shown.view->shape == work->view->shape &&
                 self->shown.function == work->function;

  clear_work (&self->shown);
  self->shown = *work;
  *work = (Work){ 0 };

  tf_label_take_text (self->summary, summarize (&self->shown));
  show_rows (self);
  if (!is_same)
    tf_list_table_scroll_to (self->table, (guint) self->shown.disassembly.heaviest);
}

static void
free_work (void *data)
{
  clear_work (data);
  g_free (data);
}

static const TfJobFuncs job_funcs = { run_work, show_work, free_work };

static void
refresh (TfInstructionsPage *self)
{
  uint32_t function;
  TfView *view;
  Work *work;

  if (self->state == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  function = tf_find_selected_function (self->state);
  if (function == TF_NONE)
    {
      tf_job_cancel (self->job);
      clear_work (&self->shown);
      show_rows (self);
      tf_label_show_text (self->summary, _ ("Select a frame to see its instructions."));
      return;
    }

  view = tf_view_state_get_scene (self->state)->view;
  if (view == self->shown.view && function == self->shown.function && !tf_job_is_busy (self->job))
    return;
  work = g_new (Work, 1);
  *work = (Work){ .view = tf_view_ref (view), .function = function };
  tf_job_request (self->job, work);
}

void
tf_instructions_page_set_state (TfInstructionsPage *self, TfViewState *state, GtkLabel *summary)
{
  self->state = g_object_ref (state);
  self->summary = summary;
  tf_watch_selected_function (state, G_CALLBACK (refresh), self);
}

static void
dispose (GObject *object)
{
  g_clear_pointer (&TF_INSTRUCTIONS_PAGE (object)->job, tf_job_free);
  G_OBJECT_CLASS (tf_instructions_page_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfInstructionsPage *self = TF_INSTRUCTIONS_PAGE (object);

  clear_work (&self->shown);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tf_instructions_page_parent_class)->finalize (object);
}

static void
tf_instructions_page_class_init (TfInstructionsPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
tf_instructions_page_init (TfInstructionsPage *self)
{
  self->job = tf_job_new (&job_funcs, self);
  self->table = tf_list_table_new (_ ("Machine code"),
                                   (TfListTableFuncs){ .fill = fill, .owner = self },
                                   (TfListOrder){ 0 });
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
}
