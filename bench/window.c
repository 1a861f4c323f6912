/* Times the real window: `window [FILE [STEP…]]`. It opens the file, and ends once that is drawn
 * and the steps are done. A stall is a time in which the main loop does not get back to waiting. */

#include "base/i18n.h"
#include "gui/application.h"
#include "gui/model/comparing.h"
#include "gui/window/window-private.h"
#include "times.h"

#include <locale.h>

#define WIDTH 1920
#define HEIGHT 1080
#define IDLE_MILLISECONDS 1500
#define N_FRAMES 200
#define ZOOM_PER_FRAME 1.04

static TfWindow *window;
static TfViewState *state;
static unsigned n_paints;
static double paint_start;
static double paint_time; /* of the last frame, from its events to its pixels */
static double busy_since;
static double longest_stall;

static int
poll_and_measure (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  longest_stall = MAX (longest_stall, get_now () - busy_since);
  result = g_poll (fds, n_fds, timeout);
  busy_since = get_now ();
  return result;
}

static void
on_frame_begins (void)
{
  paint_start = get_now ();
}

static void
on_frame_ends (void)
{
  paint_time = get_now () - paint_start;
  n_paints++;
}

static void
wait_for_paint (void)
{
  unsigned before = n_paints;

  gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (GTK_WIDGET (window)),
                                 GDK_FRAME_CLOCK_PHASE_PAINT);
  while (n_paints == before)
    g_main_context_iteration (NULL, TRUE);
}

static void
wait_for_picture (void)
{
  while (state != NULL && tf_view_state_is_working (state))
    g_main_context_iteration (NULL, TRUE);
  wait_for_paint ();
}

/* It would take one of the cores from the steps, and then change the view. */
static void
wait_for_diagnosis (void)
{
  TfInvestigation *investigation = tf_page_get_investigation (tf_window_get_page (window));

  while (tf_investigation_is_working (investigation))
    g_main_context_iteration (NULL, TRUE);
  wait_for_picture ();
}

static void
print_stall (const char *name)
{
  printf ("%s\t %.3f\n", name, longest_stall);
}

static void
zoom (void)
{
  Times times = { 0 };

  for (int i = 0; i < N_FRAMES; i++)
    {
      tf_navigator_transform (tf_view_state_get_navigator (state), TF_PART_WHOLE,
                              i < N_FRAMES / 2 ? ZOOM_PER_FRAME : 1 / ZOOM_PER_FRAME, 0.5, 0);
      wait_for_paint ();
      tf_vector_push (&times, paint_time);
    }
  times_print (&times, "frame, zooming");
}

/* The band moves at each frame. A frame is late if it shows the picture of the one before. */
static void
drag (TfPart part)
{
  g_autoptr (TfScene) shown = tf_scene_ref (tf_view_state_get_scene (state));
  double last_picture = get_now ();
  Times intervals = { 0 };
  Times times = { 0 };

  tf_view_state_begin_drag (state);
  for (uint32_t i = 0; i < N_FRAMES; i++)
    {
      uint32_t edge = TF_BAND_END / 1000 * ((part == TF_PART_BASE ? 500 : 990) - i * 2);

      tf_move_band (state, part,
                    part == TF_PART_BASE ? (TfBand){ 0, edge }
                                         : (TfBand){ edge, edge + TF_BAND_END / 100 });
      wait_for_paint ();
      tf_vector_push (&times, paint_time);
      if (tf_view_state_get_scene (state) == shown)
        continue;
      tf_scene_unref (shown);
      shown = tf_scene_ref (tf_view_state_get_scene (state));
      tf_vector_push (&intervals, get_now () - last_picture);
      last_picture = get_now ();
    }
  tf_view_state_end_drag (state);
  wait_for_picture ();
  times_print (&times,
               part == TF_PART_BASE ? "frame, dragging the edge of A" : "frame, dragging B");
  times_print (&intervals,
               part == TF_PART_BASE ? "between new pictures of A" : "between new pictures of B");
}

static void
try_option (TfOption option, const char *value)
{
  tf_view_state_add_option (state, option, value, NULL);
  wait_for_picture ();
  tf_view_state_remove_option (state, option, NULL);
}

static void
take_step (const char *step)
{
  longest_stall = 0;
  if (g_str_equal (step, "zoom"))
    zoom ();
  else if (g_str_equal (step, "drag"))
    {
      drag (TF_PART_OTHER);
      drag (TF_PART_BASE);
    }
  else if (g_str_equal (step, "search"))
    {
      tf_view_state_set_search (state, (TfSearchTerm){ .text = "e" });
      wait_for_picture ();
      tf_view_state_set_search (state, (TfSearchTerm){ 0 });
    }
  else if (g_str_equal (step, "invert"))
    try_option (TF_OPTION_INVERT, "");
  else if (g_str_equal (step, "threads"))
    try_option (TF_OPTION_EXCLUDE_THREAD, "worker*");
  else
    g_error ("There is no step %s", step);
  wait_for_picture ();
  print_stall (step);
}

static void
open_file (const char *path)
{
  tf_window_open_input (window, tf_input_new_for_path (path));
  state = tf_window_get_state (window);
  wait_for_picture ();
  if (tf_view_state_get_scene (state) == NULL)
    g_error ("%s", tf_loader_get_error (tf_view_state_get_loader (state)));
}

int
main (int argc, char **argv)
{
  TfApplication *application = tf_application_new ();
  GdkFrameClock *clock;

  tf_i18n_init ();
  setlocale (LC_NUMERIC, "C");
  g_application_register (G_APPLICATION (application), NULL, NULL);
  window = tf_window_new (GTK_APPLICATION (application));
  gtk_window_set_default_size (GTK_WINDOW (window), WIDTH, HEIGHT);
  gtk_window_present (GTK_WINDOW (window));

  clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  g_signal_connect (clock, "before-paint", on_frame_begins, NULL);
  g_signal_connect_after (clock, "after-paint", on_frame_ends, NULL);

  /* With steps to come, the file is opened in a window that has been there for a moment. */
  if (argc != 2)
    wait_for_picture ();
  for (double end = get_now () + IDLE_MILLISECONDS; argc > 2 && get_now () < end;)
    wait_for_paint ();
  busy_since = get_now ();
  g_main_context_set_poll_func (NULL, poll_and_measure);
  if (argc > 1)
    open_file (argv[1]);
  if (argc > 2)
    wait_for_diagnosis ();
  print_stall ("load");

  for (int i = 2; i < argc; i++)
    take_step (argv[i]);
  return EXIT_SUCCESS;
}
