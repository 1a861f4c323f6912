/* A flame graph as SVG, from flamegraph.pl, inferno or Tailfire itself: a box is a <title> with the
 * <rect> after it. */

#include "import/formats/flamegraph/boxes.h"
#include "import/formats/flamegraph/title.h"
#include "import/shared/line-reader.h"
#include "import/shared/xml.h"

#include <math.h>

/* A weight that comes from a width has so many more decimals than the root's, and is uncertain by
 * about this share of that. */
#define WIDTH_DECIMALS 6
#define WIDTH_NOISE 0.00001

#define METRIC_PERCENT "percent"
#define MAX_HEAD_SIZE ((size_t) 512 * 1024)

typedef struct {
  TfDrawnBox box;
  bool has_total;
  uint32_t unit; /* among the picture's words */
} Box;

typedef struct {
  TfReader reader;
  TfXml xml;
  TF_VECTOR (Box) boxes;
  TfNames words;
  bool is_difference;

  GString *title; /* of the group that is open */
  bool has_title;

  /* Only Tailfire's pictures have these. */
  bool is_own;
  size_t n_graphs;
  double own_row;
  bool has_own_total;
  TfDecimal own_total;
  char *own_metric;
  const TfMetricUnit *own_unit;
} Svg;

static double
get_number (const char **keys, const char **values, const char *key)
{
  double number = g_ascii_strtod (tf_xml_get (keys, values, key).data, NULL);

  return isfinite (number) ? number : 0;
}

/* A box that stands for several narrow ones has no line for its own weight. */
static bool
is_crowd (const Svg *self)
{
  const char *second_line = strchr (self->title->str, '\n');

  return self->is_own && self->own_row > 0 &&
         (second_line == NULL || strchr (second_line + 1, '\n') == NULL);
}

/* inferno's x and width are rounded percentages, but it has them exactly as well. */
static void
add_box (Svg *self, const char **keys, const char **values)
{
  TfText text = { self->title->str, self->title->len };
  TfBoxTitle title = self->is_own ? tf_box_title_parse_own (text) : tf_box_title_parse (text);
  bool is_exact = tf_xml_get (keys, values, "fg:w").length > 0;
  TfDrawnBox box = {
    .row = self->is_own ? self->own_row : get_number (keys, values, "y"),
    .left = get_number (keys, values, is_exact ? "fg:x" : "x"),
    .width = get_number (keys, values, is_exact ? "fg:w" : "width"),
    .total = self->has_own_total ? self->own_total : title.total,
    .frame = tf_reader_add_frame (&self->reader, (TfFrameFacts){ .name = title.name }),
  };

  self->is_difference |= title.is_difference;
  tf_vector_push (&self->boxes, (Box){ .box = box,
                                       .has_total = title.has_total || self->has_own_total,
                                       .unit = tf_names_add (&self->words, title.unit) });
}

static void
enter_group (Svg *self, const char **keys, const char **values)
{
  TfText metric = tf_xml_get (keys, values, "data-metric");

  if (tf_text_equal (tf_xml_get (keys, values, "class"), TF_TEXT ("frames")))
    {
      self->n_graphs++;
      self->boxes.length = 0;
    }
  if (tf_xml_get (keys, values, "data-comparison").length > 0 && self->reader.error == NULL)
    tf_reader_fail (
        &self->reader,
        _ ("this is a picture of a comparison; open the profiles that it was drawn from"));
  if (metric.length > 0)
    {
      tf_replace_string (&self->own_metric, metric.data);
      self->own_unit = tf_metric_unit_find (tf_xml_get (keys, values, "data-unit"));
    }
  self->is_own |= tf_xml_get (keys, values, "data-row").length > 0;
  self->own_row = get_number (keys, values, "data-row");
  self->has_own_total = tf_decimal_parse (tf_xml_get (keys, values, "data-total"),
                                          &self->own_total);
}

static void
enter (TfReader *reader, const char *element, const char **keys, const char **values)
{
  Svg *self = (Svg *) reader;

  if (g_str_equal (element, "g"))
    enter_group (self, keys, values);
  else if (g_str_equal (element, "rect") && self->has_title && !is_crowd (self) &&
           tf_xml_get (keys, values, "x").length > 0)
    add_box (self, keys, values);
  self->has_title = false;
}

static void
leave (TfReader *reader, const char *element, TfText text)
{
  Svg *self = (Svg *) reader;

  self->has_title = g_str_equal (element, "title");
  if (self->has_title)
    g_string_append_len (g_string_truncate (self->title, 0), text.data, (gssize) text.length);
}

static bool
is_called_all (const Svg *self, const Box *box)
{
  TfText name = tf_functions_get (&self->reader.recording->functions, box->box.frame)->name;

  return tf_text_equal (name, TF_TEXT ("all")) || tf_text_equal (name, TF_TEXT ("all samples"));
}

/* The root is in the top row or in the bottom one. Where those are equally wide, only its name
 * tells; and then a picture is more often drawn from the bottom. */
static const Box *
find_root (const Svg *self)
{
  const Box *top = self->boxes.items;
  const Box *bottom = self->boxes.items;

  for (const Box *box = top; box < self->boxes.items + self->boxes.length; box++)
    {
      if (box->box.row < top->box.row)
        top = box;
      if (box->box.row > bottom->box.row)
        bottom = box;
    }
  if (self->is_own || top->box.width > bottom->box.width)
    return top;
  return top->box.width == bottom->box.width && !is_called_all (self, bottom) &&
                 is_called_all (self, top)
             ? top
             : bottom;
}

/* In Tailfire's titles, a kilobyte has 1,000 bytes. */
static uint16_t
add_metric (const Svg *self, const Box *root, double *factor)
{
  TfRecording *recording = self->reader.recording;
  TfText word = self->words.texts.items[root->unit];
  const TfMetricUnit *unit = tf_metric_unit_find (word);

  *factor = 1;
  if (self->own_metric != NULL)
    return tf_recording_add_metric (recording, tf_text (self->own_metric), self->own_unit);
  if (!root->has_total)
    return tf_recording_add_metric (recording, TF_TEXT (METRIC_PERCENT), &tf_unit_count);
  if (word.length == 0 || (self->is_own && tf_text_equal (word, TF_TEXT ("sample"))))
    word = TF_TEXT (TF_METRIC_SAMPLES);
  if (!self->is_own || unit->dimension == TF_DIMENSION_COUNT)
    return tf_recording_add_metric (recording, word, unit);

  if (unit->dimension == TF_DIMENSION_TIME)
    {
      *factor = (double) unit->size / TF_NANOSECONDS_PER_MICROSECOND;
      return tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_TIME), &tf_unit_microseconds);
    }
  *factor = pow (1000, log2 ((double) unit->size) / 10);
  return tf_recording_add_metric (recording, TF_TEXT ("bytes"), &tf_unit_bytes);
}

static TfDecimal
weigh_by_width (const Box *box, const Box *root, double total)
{
  double weight = root->box.width > 0 ? total * box->box.width / root->box.width : 0;
  unsigned decimals = WIDTH_DECIMALS;

  for (double rest = total; rest >= 10 && decimals > 0; rest /= 10)
    decimals--;
  return (TfDecimal){ tf_weight_from_double (weight * (double) tf_power_of_ten (decimals)),
                      (uint8_t) decimals };
}

static void
add_samples (Svg *self)
{
  const Box *root = find_root (self);
  TfDrawnBoxes boxes = { 0 };
  double factor;
  uint16_t metric = add_metric (self, root, &factor);
  double total = root->has_total ? tf_decimal_to_double (root->box.total) * factor : 100;
  bool are_rounded = !root->has_total ||
                     (self->is_own && self->own_metric == NULL &&
                      self->reader.recording->metrics.items[metric].unit != &tf_unit_count);

  for (const Box *box = self->boxes.items; box < self->boxes.items + self->boxes.length; box++)
    {
      TfDrawnBox drawn = box->box;

      drawn.row = fabs (drawn.row - root->box.row);
      if (are_rounded || !box->has_total)
        drawn.total = weigh_by_width (box, root, total);
      tf_vector_push (&boxes, drawn);
    }
  tf_reader_add_drawn_boxes (&self->reader, &boxes, metric, are_rounded ? WIDTH_NOISE : 0);
  tf_vector_clear (&boxes);

  if (are_rounded)
    tf_recording_set_fact (
        self->reader.recording, TF_FACT_ESTIMATE,
        tf_text (_ (
            "the picture has no exact numbers, so the weights are estimated from the widths of its boxes")));
}

static void
finish (TfReader *reader)
{
  Svg *self = (Svg *) reader;

  /* The root may be the last box, and without that, any stack would be wrong. */
  if (!self->xml.has_ended && !self->is_own && self->boxes.length > 0 &&
      !is_called_all (self, find_root (self)))
    self->boxes.length = 0;

  tf_xml_finish (&self->xml);
  if (self->boxes.length > 0)
    add_samples (self);
  if (self->is_difference || self->n_graphs > 1)
    tf_reader_warn (
        reader,
        _ ("the picture shows a comparison, and only the side that gives its boxes their widths was read"));
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_xml_feed (&((Svg *) reader)->xml, text);
}

static void
init (TfReader *reader)
{
  Svg *self = (Svg *) reader;

  self->xml = (TfXml){ .enter = enter, .leave = leave, .reader = reader };
  self->title = g_string_new (NULL);
}

static void
clear (TfReader *reader)
{
  Svg *self = (Svg *) reader;

  tf_xml_clear (&self->xml);
  tf_vector_clear (&self->boxes);
  tf_names_clear (&self->words);
  g_string_free (self->title, TRUE);
  g_free (self->own_metric);
}

/* The first box may follow a long script. */
static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText before;
  TfText picture;

  if ((!tf_head_find_line (head, TF_TEXT ("<?xml"), NULL) &&
       !tf_head_find_line (head, TF_TEXT ("<svg"), NULL)) ||
      !tf_text_split (head, TF_TEXT ("<svg"), &before, &picture) ||
      tf_text_find (before, TF_TEXT ("<html")) != NULL)
    return TF_RECOGNITION_NO;

  if (tf_text_find (picture, TF_TEXT ("%)</title>")) != NULL ||
      tf_text_find (picture, TF_TEXT ("<g data-row=")) != NULL)
    return TF_RECOGNITION_YES;
  return is_all || head.length > MAX_HEAD_SIZE ? TF_RECOGNITION_NO : TF_RECOGNITION_NEED_MORE;
}

const TfFormat tf_format_flamegraph_svg = {
  .name = "flamegraph-svg",
  .reader_size = sizeof (Svg),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
