/* The arithmetic of finding one's way in a graph. These functions change nothing.
 *
 * Each takes the @part of the scene whose graph the user acts on. */

#pragma once

#include "gui/model/position.h"
#include "render/scene.h"

/* What @position comes to in @scene. If its frame is gone, that is the nearest caller. */
TfZoom tf_graph_resolve_zoom (const TfScene *scene, const TfPosition *position);

/* The node that @position has selected, or TF_NONE if @scene lacks it. */
uint32_t tf_graph_resolve_selection (const TfScene *scene, const TfPosition *position);

/* Magnifies @zoom by @factor around @pivot, then moves it by @shift. Both count widths of the view.
 */
TfZoom tf_graph_transform_zoom (const TfScene *scene, TfPart part, TfZoom zoom, double factor,
                                double pivot, double shift);

/* Where @node lies in the view, whose edges are 0 and 1. */
void tf_graph_locate_node (const TfScene *scene, TfPart part, TfZoom zoom, uint32_t node,
                           double *left, double *right);

/* The zoom to the widest caller of which @node has at least @min_share. */
TfZoom tf_graph_zoom_around (const TfScene *scene, TfPart part, uint32_t node, double min_share);

/* The widest frame of @function, or TF_NONE. */
uint32_t tf_graph_find_widest (const TfScene *scene, uint32_t function);

/* The frame of @function that B has most more of than A. For one side, that is the widest. */
uint32_t tf_graph_find_most_grown (const TfScene *scene, uint32_t function);

/* Which match of the scene's search @node is, from 0; or TF_NONE. */
uint32_t tf_graph_find_match_index (const TfScene *scene, uint32_t node);

/* The match after @node, or with a @step of -1, before it. TF_NONE if nothing matches. */
uint32_t tf_graph_find_next_match (const TfScene *scene, uint32_t node, int step);
