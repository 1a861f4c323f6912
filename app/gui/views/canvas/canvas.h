/* What the graph and the timeline have in common: rows of boxes that zoom and pan sideways, and
 * scroll in depth inside a GtkScrolledWindow. The picture is an image that is painted only when
 * the boxes change. Hover and selection are drawn over it, so moving the pointer repaints nothing.
 */

#pragma once

#include "analysis/describe.h"
#include "gui/model/navigator.h"
#include "render/painter.h"

#include <adwaita.h>

#define TF_TYPE_CANVAS (tf_canvas_get_type ())
#define TF_CANVAS(object) G_TYPE_CHECK_INSTANCE_CAST (object, TF_TYPE_CANVAS, TfCanvas)
#define TF_CANVAS_GET_CLASS(object) \
  G_TYPE_INSTANCE_GET_CLASS (object, TF_TYPE_CANVAS, TfCanvasClass)

/* What a click on a box does, and then a second one. */
typedef enum {
  TF_CLICK_ZOOMS,
  TF_CLICK_SELECTS_THEN_SHOWS_CALLERS,
  TF_CLICK_SELECTS_THEN_ZOOMS,
} TfClickMeaning;

/* The fields are for subclasses. */
typedef struct {
  GtkWidget parent_instance;

  TfNavigator *navigator;
  TfScene *scene; /* NULL while there is nothing to draw */
  TfGrid rows;
  TfClickMeaning click;
  TfPalette palette;
  TfLabels *labels;
  TfBoxes boxes;

  TfViewport viewport; /* what is on screen, on its way from the one to the other of these */
  TfViewport viewport_from;
  TfViewport viewport_to;
  AdwAnimation *animation;

  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  bool is_configuring;
  guint font_serial;
  GskRenderNode *picture; /* of @boxes; NULL once they are out of date */

  GtkWidget *menu;
  graphene_point_t pointer;
  bool has_pointer;
  graphene_point_t dragged; /* how far the current drag has been followed */
  bool is_dragging;
  double pinched;
} TfCanvas;

/* All are called only while there is a scene. An id is the node of a box, or TF_NONE. */
typedef struct {
  GtkWidgetClass parent_class;

  /* Sets the height of the rows and how far they scroll, after a change of size or settings. */
  void (*arrange) (TfCanvas *self);

  /* The scroll bar has moved to @value; and the navigator's scroll position has changed. */
  void (*scrolled) (TfCanvas *self, double value);
  void (*update_scroll) (TfCanvas *self);

  /* Scrolls to the box of @id. */
  void (*reveal) (TfCanvas *self, uint32_t id);

  /* Lays out the boxes, and paints them. */
  void (*paint) (TfCanvas *self, cairo_surface_t *surface);

  /* What boxes that light up together have in common. */
  uint32_t (*get_function) (TfCanvas *self, uint32_t id);

  /* Magnifies by @factor around @x, then moves by @shift pixels. */
  void (*transform) (TfCanvas *self, double factor, double x, double shift);

  /* Selects what lies in @direction, and returns whether there is anything. */
  bool (*walk) (TfCanvas *self, GtkDirectionType direction);

  /* Optional. Returns whether it had a use for a click that hit no box. */
  bool (*click_background) (TfCanvas *self, graphene_point_t point);

  /* Rows at the top that stay in place, and hide the boxes that scroll under them. */
  unsigned n_fixed_rows;
} TfCanvasClass;

GType tf_canvas_get_type (void);

/* Call it once. The canvas then follows the navigator's selection, hover and scroll position. A
 * subclass watches its scene and its zoom, and passes them on with the next two functions. */
void tf_canvas_set_navigator (TfCanvas *self, TfNavigator *navigator);

/* @scene may be NULL. */
void tf_canvas_set_scene (TfCanvas *self, TfScene *scene);
void tf_canvas_go_to (TfCanvas *self, TfViewport viewport, bool is_animated);

/* The same for a timeline: after a new scene, and after a change of the navigator's time zoom. */
void tf_canvas_go_to_time_zoom (TfCanvas *self);
void tf_canvas_follow_time_zoom (TfCanvas *self);

/* Tells screen readers what is selected, or else what is shown. */
void tf_canvas_update_description (TfCanvas *self);

/* Makes the boxes and the picture out of date. */
void tf_canvas_invalidate (TfCanvas *self);

/* Tells the scroll bar where it stands, between 0 and @range. */
void tf_canvas_set_scroll (TfCanvas *self, double value, double range);

/* For one line of text. */
double tf_canvas_get_row_height (TfCanvas *self);

/* The box that is drawn at a point, or NULL. */
const TfBox *tf_canvas_pick (TfCanvas *self, graphene_point_t point);

/* Where the box of @id is drawn, if it is. */
bool tf_canvas_locate (TfCanvas *self, uint32_t id, GdkRectangle *area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfCanvas, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfCanvasClass, g_type_class_unref)
