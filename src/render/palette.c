#include "render/palette.h"

#include "base/i18n.h"
#include "model/wait-frames.h"

#include <math.h>

/* How much of its colour a change keeps if it could be chance, or if it is only that of a callee.
 */
#define NOISE_STRENGTH 0.25
#define CALLER_STRENGTH 0.35

/* Of a longer name only the end is hashed, which is where names differ. */
#define MAX_HASHED 256

typedef struct {
  double lightness;
  double chroma;
  double hue;
} Tint;

/* FNV-1a. Colours must not change between runs, as those of tf_hash_text() would. */
static uint32_t
hash_stably (TfText text)
{
  uint32_t hash = 2166136261U;

  for (size_t i = text.length - MIN (text.length, MAX_HASHED); i < text.length; i++)
    hash = (hash ^ (uint8_t) text.data[i]) * 16777619U;
  return hash ^ hash >> 15;
}

static Tint
get_tint (TfScheme scheme, unsigned hue)
{
  static const Tint kinds[TF_N_CODE_KINDS] = {
    [TF_CODE_USER] = { 0.85, 0.105, 72 },
    [TF_CODE_KERNEL] = { 0.80, 0.085, 305 },
    [TF_CODE_JIT] = { 0.84, 0.11, 145 },
    [TF_CODE_INLINED] = { 0.84, 0.07, 225 },
  };
  double step = (double) hue / TF_PALETTE_HUES;

  switch (scheme)
    {
    case TF_SCHEME_MODULE:
      return (Tint){ .lightness = 0.83, .chroma = 0.085, .hue = 360 * step };
    case TF_SCHEME_KIND:
      return kinds[hue % TF_N_CODE_KINDS];
    case TF_SCHEME_NAME:
      break;
    }

  /* From coral to gold, growing lighter as flames do. */
  return (Tint){ .lightness = 0.79 + 0.11 * step, .chroma = 0.115, .hue = 32 + 56 * step };
}

static TfSwatch
make_swatch (TfColor fill)
{
  return (TfSwatch){ .fill = fill, .ink = tf_color_choose_ink (fill) };
}

/* From blue through grey to red, at the same strength for the same change either way. Where
 * nothing is wrong, violet takes the place of red. */
static void
init_changes (TfPalette *palette)
{
  for (int step = -TF_PALETTE_CHANGES; step <= TF_PALETTE_CHANGES; step++)
    {
      double strength = fabs ((double) step / TF_PALETTE_CHANGES);
      double lightness = palette->style.is_dark ? 0.38 + 0.15 * strength : 0.915 - 0.2 * strength;

      if (palette->style.is_high_contrast)
        lightness += palette->style.is_dark ? 0.06 * (1 - strength) : -0.07 * (1 - strength);
      palette->changes[step + TF_PALETTE_CHANGES] = make_swatch (
          tf_color_from_oklch (lightness, (step > 0 ? 0.165 : 0.135) * strength,
                               step > 0 ? 27 : 250));
      if (step >= 0)
        palette->calm_gains[step] = make_swatch (
            tf_color_from_oklch (lightness, 0.09 * strength, 300));
    }
}

/* Cold among the flames, in every scheme. */
static void
init_waits (TfPalette *palette)
{
  double shade = palette->style.is_dark != palette->style.is_high_contrast ? 0.08 : 0;

  palette->waiting = make_swatch (tf_color_from_oklch (0.79 - shade, 0.1, 250));
  palette->runnable = make_swatch (tf_color_from_oklch (0.84 - shade, 0.08, 190));
  palette->waker = make_swatch (tf_color_from_oklch (0.88 - shade, 0.05, 250));
}

/* The flames are left to the user's own code. */
static void
init_foreign_code (TfPalette *palette)
{
  for (unsigned tone = 0; tone < TF_PALETTE_TONES; tone++)
    {
      double shade = (palette->style.is_dark != palette->style.is_high_contrast ? 0.1 : 0) -
                     0.014 * (tone - 1.5);

      palette->kernel[tone] = make_swatch (tf_color_from_oklch (0.84 - shade, 0.06, 305));
      palette->system[tone] = make_swatch (tf_color_from_oklch (0.87 - shade, 0.06, 125));
      palette->unknown[tone] = make_swatch (tf_color_from_oklch (0.88 - 1.5 * shade, 0.022, 70));
    }
}

const char *
tf_scheme_get_name (TfScheme scheme)
{
  static const char *const names[] = {
    [TF_SCHEME_NAME] = "name", [TF_SCHEME_MODULE] = "module", [TF_SCHEME_KIND] = "kind"
  };

  return names[scheme];
}

bool
tf_scheme_parse (const char *name, TfScheme *scheme, GError **error)
{
  for (*scheme = TF_SCHEME_KIND;
       *scheme != TF_SCHEME_NAME && !g_str_equal (tf_scheme_get_name (*scheme), name);)
    --*scheme;
  return tf_parse_choice (name, "name, module, kind", error);
}

void
tf_palette_init (TfPalette *palette, TfStyle style)
{
  TfColor foreground = style.is_dark ? TF_COLOR_WHITE : TF_COLOR_BLACK;

  palette->style = style;
  palette->background = style.is_dark ? 0x1e1e1e : TF_COLOR_WHITE;
  palette->run = tf_color_mix (palette->background, foreground,
                               style.is_high_contrast ? 0.45 : 0.22);
  palette->root = make_swatch (
      tf_color_mix (palette->background, foreground, style.is_high_contrast ? 0.25 : 0.13));
  palette->mark = style.is_dark ? 0xdc8add : 0x813d9c;
  init_changes (palette);
  init_waits (palette);
  init_foreign_code (palette);

  for (unsigned hue = 0; hue < TF_PALETTE_HUES; hue++)
    for (unsigned tone = 0; tone < TF_PALETTE_TONES; tone++)
      {
        Tint tint = get_tint (style.scheme, hue);

        /* Large light areas glare on a dark ground; high contrast moves away from either ground. */
        tint.lightness += 0.014 * (tone - 1.5) -
                          (style.is_dark != style.is_high_contrast ? 0.08 : 0);
        palette->swatches[hue][tone] = make_swatch (
            tf_color_from_oklch (tint.lightness, tint.chroma, tint.hue));
      }
}

/* Without a module, a namespace or the start of a Java package is the nearest thing to one. */
static TfText
get_origin (const TfFunction *function)
{
  TfText name = { function->name.data, MIN (function->name.length, MAX_HASHED) };
  size_t n_separators = 0;

  if (function->module.length > 0)
    return tf_text_after_last (function->module, '/');

  for (size_t i = 0; i < name.length; i++)
    if (name.data[i] == ':' || name.data[i] == ']' ||
        ((name.data[i] == '.' || name.data[i] == '/') && ++n_separators == 2))
      return (TfText){ name.data, i };
  return tf_function_get_code_kind (function) == TF_CODE_KERNEL ? TF_TEXT ("[kernel.kallsyms]")
                                                                : TF_TEXT ("");
}

TfSwatch
tf_palette_get_swatch (const TfPalette *palette, const TfFunction *function)
{
  uint32_t hash = hash_stably (function->name);
  uint32_t hue = hash / TF_PALETTE_TONES;

  if (tf_function_is_waiting (function))
    return palette->waiting;
  if (tf_function_is_runnable (function))
    return palette->runnable;
  if (tf_function_names_waker (function))
    return palette->waker;

  if (palette->style.scheme == TF_SCHEME_MODULE)
    hue = hash_stably (get_origin (function));
  else if (palette->style.scheme == TF_SCHEME_KIND)
    hue = tf_function_get_code_kind (function);
  else if (tf_function_is_unknown (function))
    return palette->unknown[hash % TF_PALETTE_TONES];
  else if (tf_function_get_code_kind (function) == TF_CODE_KERNEL)
    return palette->kernel[hash % TF_PALETTE_TONES];
  else if (tf_function_is_system (function))
    return palette->system[hash % TF_PALETTE_TONES];
  return palette->swatches[hue % TF_PALETTE_HUES][hash % TF_PALETTE_TONES];
}

TfSwatch
tf_palette_get_service_swatch (const TfPalette *palette, uint32_t service)
{
  /* Neighbours are far apart, and red is left to failures. */
  static const double hues[] = { 245, 150, 305, 85, 195, 340, 120, 275, 60, 220 };
  size_t round = service / G_N_ELEMENTS (hues);
  double lightness = (palette->style.is_dark ? 0.72 : 0.8) - 0.1 * (double) (round % 3);

  return make_swatch (tf_color_from_oklch (lightness, 0.1, hues[service % G_N_ELEMENTS (hues)]));
}

TfColor
tf_palette_get_ink (const TfPalette *palette, double strength)
{
  return tf_color_mix (palette->background,
                       palette->style.is_dark ? TF_COLOR_WHITE : TF_COLOR_BLACK,
                       palette->style.is_high_contrast ? MIN (strength * 2, 1) : strength);
}

static TfSwatch
get_change_swatch (const TfPalette *palette, TfFrameChange change)
{
  /* A power below 1 makes a change of a tenth visible without making a doubling the end of the
   * scale. */
  double strength = MIN (pow (fabs (change.ratio), 0.7), 1);
  long step;

  if (change.is_noise)
    strength *= NOISE_STRENGTH;
  else if (change.is_passed_on)
    strength *= CALLER_STRENGTH;

  step = lround (copysign (strength, change.ratio) * TF_PALETTE_CHANGES);
  return change.is_calm && step > 0 ? palette->calm_gains[step]
                                    : palette->changes[TF_PALETTE_CHANGES + step];
}

TfSwatch
tf_palette_show_change (const TfPalette *palette, TfSwatch plain, TfFrameChange change)
{
  TfSwatch swatch = palette->style.shows_change ? get_change_swatch (palette, change) : plain;

  if (change.is_new == change.is_gone)
    return swatch;

  /* Stripes lead away from the ink, so the label only gains contrast. */
  swatch.stripes = change.is_new ? TF_STRIPES_RISING : TF_STRIPES_FALLING;
  swatch.stripe_fill = tf_color_mix (swatch.fill,
                                     swatch.ink == TF_COLOR_WHITE ? TF_COLOR_BLACK : TF_COLOR_WHITE,
                                     swatch.ink == TF_COLOR_WHITE ? 0.35 : 0.6);
  return swatch;
}

TfLegendItem
tf_palette_get_legend_item (const TfPalette *palette, size_t index, bool is_calm)
{
  /* Translators: the legend of a comparison of B with the base A. Keep these short. */
  const char *const labels[TF_N_LEGEND_ITEMS] = { _ ("Only in A"), _ ("Halved"),
                                                  _ ("Same"),      _ ("Doubled"),
                                                  _ ("Only in B"), _ ("Caller or noise") };
  static const TfFrameChange changes[TF_N_LEGEND_ITEMS] = {
    { -1, .is_gone = true },   { -0.5 }, { 0 }, { 0.5 }, { 1, .is_new = true },
    { 0.7, .is_noise = true },
  };
  TfFrameChange change = changes[index];

  change.is_calm = is_calm;
  return (TfLegendItem){ labels[index],
                         tf_palette_show_change (palette, palette->swatches[0][0], change) };
}

TfSwatch
tf_palette_dim (const TfPalette *palette, TfSwatch swatch)
{
  /* Towards grey, since a darkened orange would be brown. */
  TfColor grey = palette->style.is_dark ? 0x2e3038 : 0xf6f6f8;
  double amount = palette->style.is_dark ? 0.89 : 0.78;

  swatch.fill = tf_color_mix (swatch.fill, grey, amount);
  swatch.stripe_fill = tf_color_mix (swatch.stripe_fill, grey, amount);
  swatch.ink = palette->style.is_dark ? 0xc0bfbc : 0x5e5c64;
  if (palette->style.is_high_contrast)
    swatch.ink = palette->style.is_dark ? TF_COLOR_WHITE : TF_COLOR_BLACK;
  return swatch;
}
