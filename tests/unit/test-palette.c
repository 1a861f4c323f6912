#include "helpers.h"

#include "render/palette.h"

static void
assert_readable (const TfPalette *palette, TfSwatch swatch)
{
  TfSwatch dimmed = tf_palette_dim (palette, swatch);

  g_assert_cmpfloat (tf_color_get_contrast (swatch.fill, swatch.ink), >=, 4.5);
  g_assert_cmpfloat (tf_color_get_contrast (dimmed.fill, dimmed.ink), >=, 4.5);
}

static void
test_every_label_is_readable (void)
{
  for (unsigned i = 0; i < 3 * 4; i++)
    {
      TfPalette palette;

      tf_palette_init (&palette, (TfStyle){ (TfScheme) (i / 4), i & 1, i & 2 });
      assert_readable (&palette, palette.root);
      assert_readable (&palette, palette.waiting);
      assert_readable (&palette, palette.runnable);
      assert_readable (&palette, palette.waker);
      for (size_t change = 0; change < G_N_ELEMENTS (palette.changes); change++)
        {
          TfSwatch striped = tf_palette_show_change (&palette, palette.changes[change],
                                                     (TfFrameChange){ .is_new = true });

          assert_readable (&palette, palette.changes[change]);
          g_assert_cmpfloat (tf_color_get_contrast (striped.stripe_fill, striped.ink), >=, 4.5);
        }
      for (unsigned hue = 0; hue < TF_PALETTE_HUES; hue++)
        for (unsigned tone = 0; tone < TF_PALETTE_TONES; tone++)
          assert_readable (&palette, palette.swatches[hue][tone]);
    }
}

static void
test_color_follows_the_name_alone (void)
{
  TfFunction here = { TF_TEXT ("main"), TF_TEXT ("/a") };
  TfFunction there = { TF_TEXT ("main"), TF_TEXT ("") };
  TfPalette palette;
  TfColor color;

  tf_palette_init (&palette, (TfStyle){ TF_SCHEME_NAME });
  color = tf_palette_get_swatch (&palette, &here).fill;
  tf_hash_seeds[0]++;
  g_assert_cmphex (tf_palette_get_swatch (&palette, &there).fill, ==, color);
}

static TfCodeKind
get_kind (const char *name, const char *module)
{
  return tf_function_get_code_kind (&(TfFunction){ tf_text (name), tf_text (module) });
}

static void
test_kinds (void)
{
  g_assert_cmpint (get_kind ("f", "/usr/lib/libc.so.6"), ==, TF_CODE_USER);
  g_assert_cmpint (get_kind ("f", "[kernel.kallsyms]"), ==, TF_CODE_KERNEL);
  g_assert_cmpint (get_kind ("f", "/lib/modules/ext4.ko.xz"), ==, TF_CODE_KERNEL);
  g_assert_cmpint (get_kind ("f_[j]", ""), ==, TF_CODE_JIT);
  g_assert_cmpint (get_kind ("f", "/tmp/perf-12.map"), ==, TF_CODE_JIT);
  g_assert_cmpint (get_kind ("f_[i]", ""), ==, TF_CODE_INLINED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palette/every-label-is-readable", test_every_label_is_readable);
  g_test_add_func ("/palette/color-follows-the-name-alone", test_color_follows_the_name_alone);
  g_test_add_func ("/palette/kinds", test_kinds);
  return g_test_run ();
}
