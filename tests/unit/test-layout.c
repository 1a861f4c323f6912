#include "helpers.h"

#include "query/path.h"
#include "render/layout.h"
#include "render/painter.h"
#include "render/scene.h"

static const char input[] = "m;b;x 30\nm;a;y 60\nm;a;z 5\nm 5\n";

static TfScene *
make_scene (TfText text, TfOrder order, const char *search)
{
  g_autoptr (TfView) view = view_text (text, "");

  return tf_scene_new (view, (TfSceneSettings){ order, .term = { search } }, NULL, NULL, NULL);
}

/* Lays out rows from @first_row on in a view 100 pixels wide. */
static char *
describe_boxes (const TfScene *scene, TfZoom zoom, uint32_t first_row)
{
  TfLayout layout = { scene->arrangements[TF_PART_WHOLE],
                      scene->search,
                      tf_arrangement_get_viewport (scene->arrangements[TF_PART_WHOLE], zoom),
                      100,
                      1,
                      first_row,
                      first_row + 50 };
  g_auto (TfBoxes) boxes = { 0 };
  GString *text = g_string_new (NULL);

  tf_layout_run (&layout, &boxes);
  for (size_t i = 0; i < boxes.length; i++)
    {
      const TfBox *box = &boxes.items[i];
      const char *name = box->kind == TF_BOX_RUN ? "(run)" : "(mark)";

      if (box->kind == TF_BOX_FRAME)
        name = tf_shape_get_function (scene->view->shape, box->node)->name.data;
      g_string_append_printf (text, "%u %s %.0f-%.0f,", box->row, name, (double) box->left,
                              (double) box->right);
    }
  return g_string_free (text, FALSE);
}

static void
test_order (void)
{
  g_autoptr (TfScene) heaviest = make_scene (TF_TEXT ("a 25\nb 50\nc 25\n"), TF_ORDER_HEAVIEST,
                                             NULL);
  g_autoptr (TfScene) alphabetical = make_scene (TF_TEXT ("c 25\nb 50\na 25\n"),
                                                 TF_ORDER_ALPHABETICAL, NULL);

  assert_text (describe_boxes (heaviest, TF_ZOOM_TO (TF_ROOT), 1),
               "1 b 0-50,1 a 50-75,1 c 75-100,");
  assert_text (describe_boxes (alphabetical, TF_ZOOM_TO (TF_ROOT), 1),
               "1 a 0-25,1 b 25-75,1 c 75-100,");
}

static void
test_zoom_clips (void)
{
  g_autoptr (TfScene) scene = make_scene (tf_text (input), TF_ORDER_HEAVIEST, NULL);

  assert_text (describe_boxes (scene, TF_ZOOM_TO (find_node (scene->view->shape, "m;b")), 1),
               "1 m 0-100,2 b 0-100,3 x 0-100,");
  assert_text (describe_boxes (scene, (TfZoom){ TF_ROOT, 0.5, 0.75 }, 3),
               "3 y 0-40,3 z 40-60,3 x 60-100,");
}

static void
test_light_frame_in_a_heavy_profile (void)
{
  g_autoptr (TfScene) scene = make_scene (TF_TEXT ("a 4000000000000000000\nb;c 1\nb;d 1\n"),
                                          TF_ORDER_HEAVIEST, NULL);

  assert_text (describe_boxes (scene, TF_ZOOM_TO (find_node (scene->view->shape, "b")), 2),
               "2 c 0-50,2 d 50-100,");
}

static void
test_narrow_frames_make_one_marked_run (void)
{
  g_autoptr (GString) text = g_string_new ("big 10000\n");
  g_autoptr (TfScene) scene = NULL;

  for (int i = 0; i < 10000; i++)
    g_string_append_printf (text, "f%04d;%s 1\n", i, i == 5000 ? "needle" : "hay");
  scene = make_scene (AS_TEXT (text), TF_ORDER_HEAVIEST, "NEEDLE");
  assert_text (describe_boxes (scene, TF_ZOOM_TO (TF_ROOT), 1), "1 big 0-50,1 (run) 50-100,");

  tf_scene_unref (scene);
  scene = make_scene (AS_TEXT (text), TF_ORDER_HEAVIEST, "needle");
  assert_text (describe_boxes (scene, TF_ZOOM_TO (TF_ROOT), 1),
               "1 big 0-50,1 (run) 50-100,1 (mark) 75-75,");
}

static void
test_a_mark_at_an_edge_shows (void)
{
  TfGrid grid = { 100, 20 };
  cairo_rectangle_t first = tf_grid_place (&grid, &(TfBox){ TF_BOX_MARK, 0, 0, 0, 0.1F }, 1);
  cairo_rectangle_t last = tf_grid_place (&grid, &(TfBox){ TF_BOX_MARK, 0, 0, 99.9F, 100 }, 1);

  g_assert_true (first.x == 0 && first.width == 2);
  g_assert_true (last.x == 98 && last.width == 2);
}

static void
test_search_counts_a_stack_once (void)
{
  g_autoptr (TfScene) scene = make_scene (TF_TEXT ("Foo;foo.;x 3\nbar;foo 4\nbar 5\n"),
                                          TF_ORDER_HEAVIEST, "foo");

  g_assert_cmpuint (scene->search->matches.length, ==, 3);
  g_assert_cmpint (tf_search_weigh (scene->search, scene->view->other.weights), ==, 7);
}

static void
test_viewport_ties_to_the_narrowest_frame (void)
{
  g_autoptr (TfScene) scene = make_scene (tf_text (input), TF_ORDER_HEAVIEST, NULL);
  TfZoom inside = tf_arrangement_get_zoom (scene->arrangements[TF_PART_WHOLE],
                                           (TfViewport){ 0, 80, 15 });
  TfZoom beyond = tf_arrangement_get_zoom (scene->arrangements[TF_PART_WHOLE],
                                           (TfViewport){ 65, -500, 1000 });

  g_assert_cmpuint (inside.node, ==, find_node (scene->view->shape, "m;b"));
  g_assert_cmpfloat (inside.from, ==, 0.5);
  g_assert_cmpfloat (inside.to, ==, 1);
  g_assert_true (beyond.node == TF_ROOT && beyond.from == 0 && beyond.to == 1);
}

static void
test_walking (void)
{
  g_autoptr (TfScene) scene = make_scene (tf_text (input), TF_ORDER_HEAVIEST, NULL);
  const TfShape *shape = scene->view->shape;

  g_assert_cmpuint (tf_arrangement_find_callee (scene->arrangements[TF_PART_WHOLE],
                                                find_node (shape, "m")),
                    ==, find_node (shape, "m;a"));
  g_assert_cmpuint (tf_arrangement_find_neighbor (scene->arrangements[TF_PART_WHOLE],
                                                  find_node (shape, "m;a;z"), 1),
                    ==, find_node (shape, "m;b;x"));
  g_assert_cmpuint (tf_arrangement_find_neighbor (scene->arrangements[TF_PART_WHOLE],
                                                  find_node (shape, "m;b;x"), -1),
                    ==, find_node (shape, "m;a;z"));
  g_assert_cmpuint (tf_arrangement_find_neighbor (scene->arrangements[TF_PART_WHOLE],
                                                  find_node (shape, "m;a;y"), -1),
                    ==, TF_NONE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layout/order", test_order);
  g_test_add_func ("/layout/zoom-clips", test_zoom_clips);
  g_test_add_func ("/layout/light-frame-in-a-heavy-profile", test_light_frame_in_a_heavy_profile);
  g_test_add_func ("/layout/narrow-frames-make-one-marked-run",
                   test_narrow_frames_make_one_marked_run);
  g_test_add_func ("/layout/a-mark-at-an-edge-shows", test_a_mark_at_an_edge_shows);
  g_test_add_func ("/layout/search-counts-a-stack-once", test_search_counts_a_stack_once);
  g_test_add_func ("/layout/viewport-ties-to-the-narrowest-frame",
                   test_viewport_ties_to_the_narrowest_frame);
  g_test_add_func ("/layout/walking", test_walking);
  return g_test_run ();
}
