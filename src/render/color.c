#include "render/color.h"

#include <glib.h>
#include <math.h>

#define MIN_TEXT_CONTRAST 4.5

static TfColor
pack (const double channels[3])
{
  TfColor color = 0;

  for (unsigned i = 0; i < 3; i++)
    color = color << 8 | (TfColor) lround (CLAMP (channels[i], 0, 1) * 255);
  return color;
}

static double
encode_gamma (double linear)
{
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}

static double
decode_gamma (double value)
{
  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

/* The matrices are those of Björn Ottosson's definition of Oklab. */
TfColor
tf_color_from_oklch (double lightness, double chroma, double hue_degrees)
{
  double a = chroma * cos (hue_degrees * G_PI / 180);
  double b = chroma * sin (hue_degrees * G_PI / 180);
  double l = pow (lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow (lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow (lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  const double channels[] = {
    encode_gamma (4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
    encode_gamma (-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
    encode_gamma (-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s),
  };

  return pack (channels);
}

TfColor
tf_color_mix (TfColor from, TfColor to, double amount)
{
  double channels[3];

  for (unsigned i = 0; i < 3; i++)
    channels[i] = tf_color_get_channel (from, i) * (1 - amount) +
                  tf_color_get_channel (to, i) * amount;
  return pack (channels);
}

static double
get_luminance (TfColor color)
{
  return 0.2126 * decode_gamma (tf_color_get_channel (color, 0)) +
         0.7152 * decode_gamma (tf_color_get_channel (color, 1)) +
         0.0722 * decode_gamma (tf_color_get_channel (color, 2));
}

double
tf_color_get_contrast (TfColor a, TfColor b)
{
  double ratio = (get_luminance (a) + 0.05) / (get_luminance (b) + 0.05);

  return MAX (ratio, 1 / ratio);
}

TfColor
tf_color_choose_ink (TfColor fill)
{
  const TfColor soft_black = 0x241f31;

  if (tf_color_get_contrast (fill, soft_black) >= MIN_TEXT_CONTRAST)
    return soft_black;

  /* One of these two always reaches 4.58. */
  return tf_color_get_contrast (fill, TF_COLOR_WHITE) >= MIN_TEXT_CONTRAST ? TF_COLOR_WHITE
                                                                           : TF_COLOR_BLACK;
}
