/* A seeded random walk over the window's actions. It seldom waits, so most steps, and the closing
 * of tabs, come while the document is at work. Any critical or warning of GLib ends it. */

#include "own-recording.h"

#include "gui/application.h"
#include "gui/model/comparing.h"
#include "gui/model/examples.h"
#include "gui/widgets/markdown.h"
#include "gui/window/window-private.h"

#define MANUAL "/io/github/tailfire/Tailfire/help/"
#define N_STEPS 300
#define N_STEPS_IN_TABLE 25
#define N_SETTLING_FRAMES 20

/* Actions that would wait for a person, or reach outside. */
static const char *const avoided[] = { "open",
                                       "open-folder",
                                       "open-jaeger",
                                       "record",
                                       "receive",
                                       "paste",
                                       "export",
                                       "compare-with-files",
                                       "compare-with-folder",
                                       "choose-symbols",
                                       "download-symbols",
                                       "show-modules",
                                       "help",
                                       "record-again",
                                       "choose-sources",
                                       "save-snapshot",
                                       "save-view",
                                       "show-help-overlay",
                                       "open-uri",
                                       "open-example",
                                       NULL };

static const struct {
  const char *action;
  const char *values[6];
} targets[] = {
  { "view", { "graph", "compare", "callers", "timeline" } },
  { "bands", { "P50/P99-100", "/P95", "P50/", "/", "P10-20/P15-100" } },
  { "unit", { "request", "file", "slice:10ms", "span:Source", "slice:1s" } },
  { "normalize", { "total", "mean", "none" } },
  { "metric", { "samples", "time", "cpu-clock" } },
  { "last", { "0", "5", "0.001" } },
  { "compare-with-tab", { "0", "1", "2" } },
  { "orientation", { "flame", "icicle" } },
  { "colors", { "name", "module", "kind" } },
};

static const struct {
  TfOption option;
  const char *value;
} options[] = {
  { TF_OPTION_INVERT, "" },
  { TF_OPTION_HIDE, "a" },
  { TF_OPTION_FOCUS, "e" },
  { TF_OPTION_GROUP, "thread" },
  { TF_OPTION_MAX_DEPTH, "2" },
  { TF_OPTION_MIN_PERCENT, "5" },
  { TF_OPTION_TIME, "0.1-0.3" },
  { TF_OPTION_THREAD, "*a*" },
  { TF_OPTION_STRIP_TEMPLATES, "" },
  { TF_OPTION_BASE_TIME, "0-0.1" },
  { TF_OPTION_ONLY, "#2" },
  { TF_OPTION_EXCLUDE_THREAD, "*" },
  { TF_OPTION_BASE_INPUT, TF_SAMPLES "/folded" },
  { TF_OPTION_BASE_INPUT, TF_SAMPLES "/absent" },
};

static TfWindow *window;
static GRand *chance;
static unsigned first_seed = 1;

#define PICK(count) ((size_t) g_rand_int_range (chance, 0, (gint32) (count)))

static void
open_something (void)
{
  static const char *const examples[] = { "orders", "hotrod", "perf", "java", "build", "frames" };
  static const char *const samples[] = { "folded",    "folded-two-columns", "otlp",   "pprof",
                                         "jfr",       "perf-script",        "absent", "firefox",
                                         "heaptrack", "callgrind",          "zipkin" };
  g_autofree char *path = g_build_filename (TF_SAMPLES, samples[PICK (G_N_ELEMENTS (samples))],
                                            NULL);

  if (PICK (12) == 0)
    tf_window_open_input (window, make_own_recording ());
  else if (PICK (2) == 0)
    g_action_group_activate_action (G_ACTION_GROUP (window), "open-example",
                                    g_variant_new_string (
                                        examples[PICK (G_N_ELEMENTS (examples))]));
  else
    {
      TfLoaderSettings settings = { .follows = PICK (3) == 0 };
      g_autoptr (TfLoader) loader = tf_loader_new_for_input (tf_input_new_for_path (path),
                                                             settings);

      tf_window_open (window, loader, NULL, (TfInitialView){ .kind = PICK (TF_N_VIEW_KINDS) });
    }
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
activate (const char *name, const char *value)
{
  g_test_message ("%s %s", name, value != NULL ? value : "");
  if (g_action_group_get_action_enabled (G_ACTION_GROUP (window), name))
    g_action_group_activate_action (G_ACTION_GROUP (window), name,
                                    value != NULL ? g_variant_new_string (value) : NULL);
}

static void
activate_plain (void)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (window));
  const char *name;

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  do
    name = names[PICK (g_strv_length (names))];
  while (g_strv_contains (avoided, name) ||
         g_action_group_get_action_parameter_type (G_ACTION_GROUP (window), name) != NULL);
  activate (name, NULL);
}

static void
activate_with_target (void)
{
  size_t index = PICK (2) == 0 ? 0 : PICK (G_N_ELEMENTS (targets));

  activate (targets[index].action,
            targets[index].values[PICK (g_strv_length ((GStrv) targets[index].values))]);
}

/* What the pointer does. */
static void
point (TfViewState *state)
{
  TfNavigator *navigator = tf_view_state_get_active_navigator (state);
  const TfScene *scene = tf_navigator_get_scene (navigator);
  size_t count;
  uint32_t id;

  if (!tf_view_state_has_content (state))
    return;
  count = scene->timeline != NULL ? scene->timeline->n_blocks
                                  : tf_tree_get_size (scene->view->shape->tree);
  if (count == 0)
    return;
  id = (uint32_t) PICK (count);
  if (scene->timeline == NULL && scene->arrangements[TF_PART_WHOLE]->weights->total[id] == 0)
    id = TF_ROOT;

  g_test_message ("pointing at %u", id);
  tf_navigator_set_hovered (navigator, id);
  if (PICK (2) == 0)
    tf_navigator_zoom_to (navigator, id);
  else
    tf_navigator_select (navigator, id);
  if (PICK (3) == 0)
    tf_navigator_transform (navigator, TF_PART_WHOLE, g_rand_double_range (chance, 0.3, 50),
                            g_rand_double (chance), 0.1);
}

static void
edit (TfViewState *state)
{
  size_t index = PICK (G_N_ELEMENTS (options));
  uint32_t edge = (uint32_t) PICK (99) * (TF_BAND_END / 100);

  g_test_message ("editing with %zu", index);
  if (PICK (4) == 0)
    tf_view_state_set_search (state, (TfSearchTerm){ .text = PICK (2) == 0 ? "a" : "" });
  else if (PICK (4) == 0 && tf_view_state_get_scene (state) != NULL)
    {
      tf_view_state_begin_drag (state);
      tf_move_band (state, PICK (2) == 0 ? TF_PART_BASE : TF_PART_OTHER,
                    (TfBand){ edge, TF_BAND_END });
      tf_view_state_end_drag (state);
    }
  else if (tf_options_has (tf_view_state_get_options (state), options[index].option, NULL))
    tf_view_state_remove_option (state, options[index].option, NULL);
  else
    tf_view_state_add_option (state, options[index].option, options[index].value, NULL);
}

static bool
is_harmless_button (GtkWidget *widget)
{
  const char *action;

  if (!GTK_IS_BUTTON (widget))
    return false;
  action = gtk_actionable_get_action_name (GTK_ACTIONABLE (widget));
  return action == NULL || !g_str_has_prefix (action, "win.") ||
         !g_strv_contains (avoided, action + strlen ("win."));
}

static bool
is_control (GtkWidget *widget)
{
  return is_harmless_button (widget) || GTK_IS_DROP_DOWN (widget) || GTK_IS_LIST_VIEW (widget) ||
         GTK_IS_LIST_BOX_ROW (widget) || GTK_IS_CHECK_BUTTON (widget) ||
         GTK_IS_TREE_EXPANDER (widget);
}

/* A menu would wait for a person. */
static void
collect_controls (GtkWidget *area, GPtrArray *controls)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  g_ptr_array_add (widgets, area);
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = widgets->pdata[i];

      if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) ||
          GTK_IS_MENU_BUTTON (widget))
        continue;
      if (is_control (widget))
        g_ptr_array_add (controls, widget);
      if (GTK_IS_DROP_DOWN (widget))
        continue;
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (widgets, child);
    }
}

static void
choose_row (GtkListView *list)
{
  GtkSelectionModel *rows = gtk_list_view_get_model (list);
  guint count = rows != NULL ? g_list_model_get_n_items (G_LIST_MODEL (rows)) : 0;
  guint row = count > 0 ? (guint) PICK (count) : 0;

  if (count > 0 && PICK (2) == 0)
    gtk_selection_model_select_item (rows, row, TRUE);
  else if (count > 0)
    g_signal_emit_by_name (list, "activate", row);
}

/* The findings, the tables and the bars have controls that no action of the window stands for. */
static void
use_control (GtkWidget *area)
{
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();
  g_autoptr (GtkWidget) control = NULL;

  collect_controls (area, controls);
  if (controls->len == 0)
    return;
  control = g_object_ref (controls->pdata[PICK (controls->len)]);
  g_test_message ("using a %s", G_OBJECT_TYPE_NAME (control));

  if (GTK_IS_BUTTON (control))
    g_signal_emit_by_name (control, "clicked");
  else if (GTK_IS_LIST_VIEW (control))
    choose_row (GTK_LIST_VIEW (control));
  else if (GTK_IS_TREE_EXPANDER (control))
    gtk_widget_activate_action (control, "listitem.toggle-expand", NULL);
  else if (GTK_IS_DROP_DOWN (control))
    gtk_drop_down_set_selected (GTK_DROP_DOWN (control),
                                (guint) PICK (
                                    MAX (g_list_model_get_n_items (
                                             gtk_drop_down_get_model (GTK_DROP_DOWN (control))),
                                         1)));
  else
    gtk_widget_activate (control);
}

static void
take_step (void)
{
  TfViewState *state = tf_window_get_state (window);
  size_t kind = PICK (36);

  if (state == NULL || (kind == 0 && adw_tab_view_get_n_pages (window->tabs) < 3))
    open_something ();
  else if (kind <= 1)
    activate ("close-tab", NULL);
  else if (kind == 2)
    adw_tab_view_select_previous_page (window->tabs);
  else if (kind < 14)
    activate_plain ();
  else if (kind < 20)
    activate_with_target ();
  else if (kind < 26)
    point (state);
  else if (kind < 30)
    edit (state);
  else
    use_control (GTK_WIDGET (tf_window_get_page (window)));
}

static void
run_main_loop (bool waits)
{
  int64_t end = g_get_monotonic_time () + 15 * G_TIME_SPAN_MILLISECOND;

  while (waits && tf_window_get_state (window) != NULL &&
         tf_view_state_is_working (tf_window_get_state (window)))
    g_main_context_iteration (NULL, TRUE);
  while (g_get_monotonic_time () < end && g_main_context_iteration (NULL, FALSE))
    ;
  tf_dialog_close_all (GTK_WINDOW (window));
}

static void
test_walk (const void *seed)
{
  size_t n_pictures = 0;

  chance = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  for (int step = 0; step < N_STEPS; step++)
    {
      take_step ();
      run_main_loop (PICK (3) == 0);
      n_pictures += tf_window_get_scene (window) != NULL;
    }
  g_assert_cmpuint (n_pictures, >, N_STEPS / 10);
  g_rand_free (chance);
}

static void
show_table (GtkWidget *pane, const char *label)
{
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();

  collect_controls (pane, controls);
  for (guint i = 0; i < controls->len; i++)
    if (GTK_IS_TOGGLE_BUTTON (controls->pdata[i]) &&
        g_strcmp0 (gtk_button_get_label (controls->pdata[i]), label) == 0)
      {
        gtk_toggle_button_set_active (controls->pdata[i], TRUE);
        return;
      }
  g_test_fail_printf ("there is no table %s", label);
}

/* Chance alone seldom brings the right profile and the right table together. */
static void
test_tables (void)
{
  static const struct {
    const char *label;
    const char *example;
  } tables[] = { { "Endpoints", "orders" }, { "Attributes", "orders" }, { "Requests", "hotrod" },
                 { "Tree", "perf" },        { "Templates", "build" },   { "Instructions", NULL } };

  chance = g_rand_new_with_seed (first_seed);
  for (size_t i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      GtkWidget *pane;

      if (tables[i].example != NULL)
        activate ("open-example", tables[i].example);
      else
        tf_window_open_input (window, make_own_recording ());
      run_main_loop (true);
      g_action_group_change_action_state (G_ACTION_GROUP (window), "show-tables",
                                          g_variant_new_boolean (TRUE));
      run_main_loop (true);

      pane = GTK_WIDGET (tf_page_get_tables_pane (tf_window_get_page (window)));
      show_table (pane, tables[i].label);
      for (int step = 0; step < N_STEPS_IN_TABLE; step++)
        {
          run_main_loop (PICK (2) == 0);
          if (PICK (3) == 0)
            point (tf_window_get_state (window));
          else
            use_control (PICK (4) == 0 ? pane : gtk_widget_get_last_child (pane));
        }
      activate ("close-tab", NULL);
    }
  g_rand_free (chance);
}

static void
grow_content (GtkAdjustment *adjustment)
{
  gtk_adjustment_set_upper (adjustment, 10 * gtk_adjustment_get_page_size (adjustment));
}

static void
draw_frame (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  int64_t frame = gdk_frame_clock_get_frame_counter (clock);

  gtk_widget_queue_draw (widget);
  while (gdk_frame_clock_get_frame_counter (clock) == frame)
    g_main_context_iteration (NULL, TRUE);
}

/* The walk meets this only now and then: a scrollbar appears during a layout that passes over the
 * frame around it. */
static void
test_scrollbar (void)
{
  GtkWidget *area = gtk_drawing_area_new ();
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", area, NULL);
  GtkWidget *frame = g_object_new (GTK_TYPE_FRAME, "child", scroller, NULL);
  GtkWidget *bin = g_object_new (ADW_TYPE_BIN, "child", frame, NULL);
  GtkWindow *other = g_object_new (GTK_TYPE_WINDOW, "child", bin, NULL);

  gtk_window_present (other);
  while (gtk_widget_get_width (area) == 0 || !gtk_window_is_active (other))
    draw_frame (bin);
  for (int i = 0; i < N_SETTLING_FRAMES; i++)
    draw_frame (bin);

  g_signal_connect_swapped (area, "resize", G_CALLBACK (grow_content),
                            gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  gtk_widget_queue_allocate (area);
  gtk_widget_queue_allocate (bin);
  draw_frame (area);
  g_assert_true (gtk_widget_get_child_visible (
      gtk_scrolled_window_get_vscrollbar (GTK_SCROLLED_WINDOW (scroller))));
  gtk_window_destroy (other);
}

static void
assert_no_markdown_is_left (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget) && gtk_label_get_use_markup (GTK_LABEL (widget)))
    g_assert_false (
        g_regex_match_simple ("`|\\]\\(|\\*\\*\\w", gtk_label_get_text (GTK_LABEL (widget)), 0, 0));
}

/* Bad markup would be a warning, and those are fatal. */
static void
test_manual (void)
{
  g_auto (GStrv) pages = g_resources_enumerate_children (MANUAL, 0, NULL);

  g_assert_cmpuint (g_strv_length (pages), >, 10);
  for (size_t i = 0; pages[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat (MANUAL, pages[i], NULL);
      g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, NULL);
      g_autoptr (GtkWidget) page = g_object_ref_sink (
          tf_markdown_render (g_bytes_get_data (text, NULL), G_CALLBACK (abort), NULL));

      for (GtkWidget *block = gtk_widget_get_first_child (page); block != NULL;
           block = gtk_widget_get_next_sibling (block))
        assert_no_markdown_is_left (block);
    }
}

/* On X11 without a compositor, GTK 4.24 logs this for any program that shows a popup. */
static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, void *data)
{
  for (size_t i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") &&
        g_str_has_prefix (fields[i].value, "gdk_frame_timings_submitted() called"))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, n_fields, data);
}

int
main (int argc, char **argv)
{
  const char *first = g_getenv ("TAILFIRE_TEST_SEED");
  TfApplication *application;

  g_test_init (&argc, &argv, NULL);
  g_log_set_writer_func (write_log, NULL, NULL);
  application = tf_application_new ();
  g_application_register (G_APPLICATION (application), NULL, NULL);
  window = tf_window_new (GTK_APPLICATION (application));
  gtk_window_present (GTK_WINDOW (window));

  g_test_add_func ("/walk/scrollbar", test_scrollbar);
  g_test_add_func ("/walk/manual", test_manual);
  g_test_add_func ("/walk/tables", test_tables);
  if (first != NULL)
    first_seed = (unsigned) g_ascii_strtoull (first, NULL, 10);
  for (unsigned seed = first_seed; seed < first_seed + 3; seed++)
    {
      g_autofree char *name = g_strdup_printf ("/walk/%u", seed);

      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_walk);
    }
  return g_test_run ();
}
