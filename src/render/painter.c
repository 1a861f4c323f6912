#include "render/painter.h"

#include "model/quantity.h"
#include "render/short-name.h"

#include <math.h>

#define LABEL_PADDING 4

/* A narrower box, in pixels, has none to spare for a gap. */
#define MIN_GAPPED_WIDTH 3

#define STRIPE_PERIOD 9

#define MIN_WIDTH_FOR_SHARE 160
#define SHARE_FADING 0.25

#define OPAQUE 0xff000000U

typedef struct {
  size_t count;
  uint32_t pixels[];
} Image;

/* While zooming, each picture takes the memory of the one before the last. */
static Image *spare_image;

static void
release_image (void *image)
{
  g_free (g_atomic_pointer_exchange (&spare_image, image));
}

cairo_surface_t *
tf_picture_create_surface (int width, int height)
{
  static const cairo_user_data_key_t key;
  size_t count = (size_t) width * (size_t) height;
  Image *image = g_atomic_pointer_exchange (&spare_image, NULL);
  cairo_surface_t *surface;

  if (image == NULL || image->count < count)
    {
      g_free (image);
      image = tf_memory_resize (NULL, 1, sizeof (Image) + count * sizeof (uint32_t));
      image->count = count;
    }
  surface = cairo_image_surface_create_for_data (memset (image->pixels, 0,
                                                         count * sizeof (uint32_t)),
                                                 CAIRO_FORMAT_ARGB32, width, height,
                                                 width * (int) sizeof (uint32_t));
  if (cairo_surface_set_user_data (surface, &key, image, release_image) != CAIRO_STATUS_SUCCESS)
    g_free (image);
  return surface;
}

static TfFrameChange
get_change (const TfPicture *picture, uint32_t node)
{
  TfFrameChange change = tf_difference_get_change (picture->difference, node);

  if (picture->is_base)
    change.ratio = MIN (change.ratio, 0);
  return change;
}

TfSwatch
tf_picture_get_swatch (const TfPicture *picture, const TfBox *box)
{
  const TfPalette *palette = picture->palette;
  TfSwatch swatch = palette->root;
  bool is_match = false;

  if (box->kind == TF_BOX_MARK)
    return (TfSwatch){ .fill = palette->mark };

  if (box->kind == TF_BOX_RUN)
    swatch.fill = palette->run;
  else if (box->node != TF_ROOT)
    {
      swatch = tf_palette_get_swatch (palette, tf_shape_get_function (picture->shape, box->node));
      is_match = picture->search != NULL &&
                 picture->search->is_match[tf_tree_get_key (picture->shape->tree, box->node)];
    }

  if (box->kind == TF_BOX_FRAME && picture->difference != NULL)
    swatch = tf_palette_show_change (palette, swatch, get_change (picture, box->node));

  if (box->row > 0 && (picture->search != NULL ? !is_match : box->row < picture->zoomed_row))
    return tf_palette_dim (palette, swatch);
  return swatch;
}

cairo_rectangle_t
tf_grid_place (const TfGrid *rows, const TfBox *box, double scale)
{
  double distance = box->row * rows->row_height - rows->scroll;
  double top = round ((rows->is_icicle ? distance : rows->height - distance - rows->row_height) *
                      scale);
  double left = round ((double) box->left * scale);
  double width = MAX (round ((double) box->right * scale) - left,
                      box->kind == TF_BOX_MARK ? 2 * scale : 1);

  /* The narrowest frames come last, so a mark that grew to the right would leave the picture. */
  if (box->kind == TF_BOX_MARK)
    left = MAX (round ((double) box->right * scale) - width, 0);
  else if (width >= MIN_GAPPED_WIDTH)
    width--;
  return (cairo_rectangle_t){ left / scale, top / scale, width / scale,
                              rows->row_height - 1 / scale };
}

uint32_t
tf_grid_find_row (const TfGrid *rows, double y)
{
  double row = floor (((rows->is_icicle ? y : rows->height - y) + rows->scroll) / rows->row_height);

  return row >= 0 && row < TF_NONE ? (uint32_t) row : TF_NONE;
}

static int
to_pixel (double position, double scale, int limit)
{
  return (int) CLAMP (round (position * scale), 0, limit);
}

/* Writing the pixels is several times faster than having cairo fill thousands of rectangles. */
void
tf_swatch_fill (TfSwatch swatch, cairo_rectangle_t area, cairo_surface_t *surface, double scale)
{
  int width = cairo_image_surface_get_width (surface);
  int height = cairo_image_surface_get_height (surface);
  int left = to_pixel (area.x, scale, width);
  int right = to_pixel (area.x + area.width, scale, width);
  int bottom = to_pixel (area.y + area.height, scale, height);
  int period = (int) (STRIPE_PERIOD * scale);
  unsigned char *data = cairo_image_surface_get_data (surface);
  ptrdiff_t stride = cairo_image_surface_get_stride (surface);

  for (int y = to_pixel (area.y, scale, height); y < bottom; y++)
    {
      uint32_t *pixels = (uint32_t *) (void *) (data + y * stride);
      int shift = swatch.stripes == TF_STRIPES_RISING ? y : height - y;

      for (int x = left; x < right; x++)
        pixels[x] = OPAQUE | swatch.fill;
      for (int x = left; x < right && swatch.stripes != TF_STRIPES_NONE; x++)
        if ((x + shift) % period < period / 3)
          pixels[x] = OPAQUE | swatch.stripe_fill;
    }
}

static void
fill_boxes (const TfPicture *picture, const TfBoxes *boxes, cairo_surface_t *surface, double scale)
{
  cairo_surface_flush (surface);
  for (const TfBox *box = boxes->items; box < boxes->items + boxes->length; box++)
    tf_swatch_fill (tf_picture_get_swatch (picture, box),
                    tf_grid_place (&picture->rows, box, scale), surface, scale);
  cairo_surface_mark_dirty (surface);
}

/* Stripes are hard to read on, so a name covers them if enough are left beside it. */
static void
clear_stripes (TfSwatch swatch, cairo_rectangle_t area, TfText name, TfLabels *labels, cairo_t *cr)
{
  double room = area.width - 2 * LABEL_PADDING - 2 * STRIPE_PERIOD;
  double width;

  if (swatch.stripes == TF_STRIPES_NONE || (double) name.length > room)
    return;
  width = tf_labels_get_width (labels, name);
  if (width > room)
    return;
  tf_color_set_source (cr, swatch.fill);
  cairo_rectangle (cr, area.x, area.y, ceil (width) + 2 * LABEL_PADDING, area.height);
  cairo_fill (cr);
}

/* At the end of a box that has room to spare. */
static void
draw_share (const TfPicture *picture, const TfBox *box, TfText name, TfLabels *labels, cairo_t *cr,
            cairo_rectangle_t line)
{
  g_autofree char *share = NULL;
  double width;

  if (picture->shares == NULL || box->node == TF_ROOT || line.width < MIN_WIDTH_FOR_SHARE)
    return;
  share = tf_format_percent (
      tf_weights_get_share (picture->shares, picture->shares->total[box->node]));
  width = ceil (tf_labels_get_width (labels, tf_text (share)));

  /* A name is shown whole if it fits, and few characters are wider than half a line is high. */
  if (MAX (tf_labels_get_width (labels, name), (double) name.length * line.height / 2) + 2 * width <
      line.width)
    tf_labels_draw (labels, cr, tf_text (share), line.x + line.width - width, line.y,
                    width + line.height);
}

static void
draw_label (const TfPicture *picture, const TfBox *box, TfLabels *labels, cairo_t *cr, double scale)
{
  cairo_rectangle_t area = tf_grid_place (&picture->rows, box, scale);
  TfSwatch swatch = tf_picture_get_swatch (picture, box);
  TfText name = box->node != TF_ROOT
                    ? tf_name_drop_suffix (tf_shape_get_function (picture->shape, box->node)->name)
                    : tf_text (picture->root_label);
  double line = ceil (tf_labels_get_height (labels));
  bool has_amount = picture->weights != NULL && box->node != TF_ROOT;
  double top = area.y + round ((area.height - line * (has_amount ? 2 : 1)) / 2 * scale) / scale;
  double room = area.width - LABEL_PADDING * 1.5;
  g_autofree char *amount = NULL;

  clear_stripes (swatch, area, name, labels, cr);
  tf_color_set_source (cr, swatch.ink);
  tf_labels_draw (labels, cr, name, area.x + LABEL_PADDING, top, room);
  if (swatch.stripes == TF_STRIPES_NONE)
    {
      tf_color_set_source (cr, tf_color_mix (swatch.ink, swatch.fill, SHARE_FADING));
      draw_share (picture, box, name, labels, cr,
                  (cairo_rectangle_t){ area.x + LABEL_PADDING, top, room - LABEL_PADDING, line });
      tf_color_set_source (cr, swatch.ink);
    }
  if (!has_amount)
    return;

  /* A part of a number would mislead. */
  amount = tf_format_amount (tf_weights_get_amount (picture->weights,
                                                    picture->weights->total[box->node]),
                             picture->metric);
  if (tf_labels_get_width (labels, tf_text (amount)) <= room)
    tf_labels_draw (labels, cr, tf_text (amount), area.x + LABEL_PADDING, top + line, room);
}

void
tf_picture_paint (const TfPicture *picture, const TfBoxes *boxes, TfLabels *labels,
                  cairo_surface_t *surface)
{
  double scale;
  cairo_t *cr;

  if (boxes->length == 0 || cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return;

  cairo_surface_get_device_scale (surface, &scale, NULL);
  fill_boxes (picture, boxes, surface, scale);

  cr = cairo_create (surface);
  for (const TfBox *box = boxes->items; box < boxes->items + boxes->length; box++)
    if (box->kind == TF_BOX_FRAME && box->right - box->left >= tf_labels_get_height (labels))
      draw_label (picture, box, labels, cr, scale);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
}
