/* One open profile and what the user is doing with it. Widgets show it and change it; they hear of
 * every change through its "changed" signal, whose argument is a set of TfChange. All that takes
 * time happens on a worker, and the last scene stays until the next is ready. */

#pragma once

#include "analysis/callers.h"
#include "analysis/describe.h"
#include "base/progress.h"
#include "gui/model/history.h"
#include "gui/model/view-kind.h"
#include "import/input.h"
#include "record/record.h"
#include "render/scene.h"

#include <glib-object.h>

typedef enum {
  TF_CHANGE_STATUS = 1 << 0, /* loading, working, errors or history */
  TF_CHANGE_OPTIONS = 1 << 1,
  TF_CHANGE_SCENE = 1 << 2,
  TF_CHANGE_ZOOM = 1 << 3,
  TF_CHANGE_SELECTION = 1 << 4,
  TF_CHANGE_HOVER = 1 << 5,
  TF_CHANGE_SCROLL = 1 << 6,
  TF_CHANGE_ALL = (1 << 7) - 1,

  TF_CHANGE_GRADUAL = 1 << 7, /* the zoom follows a hand, so it is not animated */
  TF_CHANGE_REVEAL = 1 << 8,  /* the selection should be scrolled into view */
} TfChange;

#define TF_TYPE_DOCUMENT (tf_document_get_type ())
G_DECLARE_FINAL_TYPE (TfDocument, tf_document, TF, DOCUMENT, GObject)

/* Starts loading @inputs, an array of TfInput. */
TfDocument *tf_document_new (GPtrArray *inputs, const TfOptions *options, TfStart start);

/* Calls @callback with @object and the changes, while @object lives; and at once, with all. */
void tf_document_watch (TfDocument *self, void (*callback) (void *object, TfChange changes),
                        void *object);

/* Stops all work, for good. */
void tf_document_close (TfDocument *self);

const char *tf_document_get_title (TfDocument *self);
const char *tf_document_get_example (TfDocument *self);
GPtrArray *tf_document_get_inputs (TfDocument *self);

/* Loading. After a failed reload the old recording stays. */

bool tf_document_can_reload (TfDocument *self);
void tf_document_reload (TfDocument *self);

/* Whether the options for symbols and inlined calls can make a difference. */
bool tf_document_reads_binaries (TfDocument *self);

bool tf_document_is_loading (TfDocument *self);
bool tf_document_is_working (TfDocument *self);
TfProgress *tf_document_get_progress (TfDocument *self);
const char *tf_document_get_load_error (TfDocument *self);
GStrv tf_document_list_warnings (TfDocument *self);
TfRecording *tf_document_get_recording (TfDocument *self);

/* What was downloaded from a server, or NULL. */
GBytes *tf_document_get_download (TfDocument *self);

/* Following. A pipe is followed until it ends, and a recording until it stops. */

bool tf_document_can_follow (TfDocument *self);
bool tf_document_is_following (TfDocument *self);

/* Stopping also stops a recording, and takes a moment. */
void tf_document_set_following (TfDocument *self, bool follows);
bool tf_document_is_stopping (TfDocument *self);

bool tf_document_is_paused (TfDocument *self);
void tf_document_set_paused (TfDocument *self, bool is_paused);

/* How many of the last nanoseconds it keeps; 0 for all. */
int64_t tf_document_get_duration (TfDocument *self);
void tf_document_set_duration (TfDocument *self, int64_t nanoseconds);

/* Records into its only input, which it follows. That goes on to its end if it is closed. */
void tf_document_record (TfDocument *self, const TfRecordSettings *settings);

typedef enum {
  TF_TAKE_NONE,
  TF_TAKE_RUNNING,
  TF_TAKE_DONE,
  TF_TAKE_FAILED,
} TfTake;

TfTake tf_document_get_take (TfDocument *self);

/* The scene, which is NULL at first; and why there is nothing to draw, if so. */

TfScene *tf_document_get_scene (TfDocument *self);
const char *tf_document_get_why_empty (TfDocument *self);

/* Whether that reason is a base that could not be read, or a single unit to take percentiles of. */
bool tf_document_lacks_base (TfDocument *self);
bool tf_document_lacks_units (TfDocument *self);

/* Options. Each change is a step in the history; see tf_history_add_step() for @gesture. */

const TfOptions *tf_document_get_options (TfDocument *self);
void tf_document_set_options (TfDocument *self, const TfOptions *options, const char *gesture);
bool tf_document_add_option (TfDocument *self, TfOption option, const char *value, GError **error);
void tf_document_remove_option (TfDocument *self, TfOption option, const char *value);
bool tf_document_can_move (TfDocument *self, int offset);
void tf_document_move (TfDocument *self, int offset);

TfMode tf_document_get_mode (TfDocument *self);
void tf_document_set_mode (TfDocument *self, TfMode mode, const char *gesture);

/* The search is what the user typed. A spotlight is what a pane asks for, and has the say until the
 * next search or a reset of the zoom. */
void tf_document_set_search (TfDocument *self, TfSearchTerm term);
TfSearchTerm tf_document_get_search (TfDocument *self);
void tf_document_set_spotlight (TfDocument *self, TfSearchTerm term);
TfSearchTerm tf_document_get_spotlight (TfDocument *self);

/* Bands and comparisons, once there is a recording. */

/* The graph and the comparison differ in their options. The other looks leave those alone. */
TfLook tf_document_get_look (TfDocument *self);
void tf_document_set_look (TfDocument *self, TfLook look);

/* Makes the inputs at the paths @names the base; or with a @recording, that, under those names. */
void tf_document_compare_with (TfDocument *self, const char *const *names, TfRecording *recording);
void tf_document_swap_sides (TfDocument *self);

/* For presets. Either may be empty. */
void tf_document_set_bands (TfDocument *self, const char *base, const char *other);

/* While it @is_dragging, siblings keep their order. */
void tf_document_move_band (TfDocument *self, TfPart part, TfBand band, bool is_dragging);
void tf_document_end_drag (TfDocument *self);

/* Sets the time range of one side. The base's makes it a comparison. */
void tf_document_set_time (TfDocument *self, TfPart part, TfTimeRange time, bool is_dragging);

/* Makes the calls of @function the units, and compares the slow ones with the typical ones. */
bool tf_document_can_compare_calls (TfDocument *self, const TfFunction *function);
void tf_document_compare_calls (TfDocument *self, const TfFunction *function);

/* Either may be NULL. */
void tf_document_set_root (TfDocument *self, const char *service, const char *operation);

/* Callers. Each half of that view is a document of its own, with its own scene, zoom and selection,
 * which follows this one. */

TfDocument *tf_document_get_half (TfDocument *self, TfHalf half);

/* Whether it is a half, and if so, which. */
bool tf_document_is_half (TfDocument *self, TfHalf *half);

/* The document that keys and menus act on: this one, or in the Callers view, the half that was used
 * last. With @follows_pointer, a half that is pointed at comes first. */
TfDocument *tf_document_get_active (TfDocument *self, bool follows_pointer);

/* The function in the middle of the Callers view, or NULL. */
const TfFunction *tf_document_get_subject (TfDocument *self);

/* Switches the document, or a half's whole, to the callers of @function. */
void tf_document_show_callers (TfDocument *self, const TfFunction *function);

/* Navigation. An id is a block if the current scene has a timeline, and else a node; or TF_NONE.
 * Only a graph has an arrangement. */

TfZoom tf_document_get_zoom (TfDocument *self);
TfTimeRange tf_document_get_time_zoom (TfDocument *self);
void tf_document_zoom_to (TfDocument *self, uint32_t id);
void tf_document_reset_zoom (TfDocument *self);

/* Magnifies by @factor around @pivot, then moves by @shift; both count widths of the view. */
void tf_document_transform (TfDocument *self, const TfArrangement *arrangement, double factor,
                            double pivot, double shift);

/* Magnifies around the selected frame, or the middle. */
void tf_document_magnify (TfDocument *self, double factor);

uint32_t tf_document_get_selected (TfDocument *self);
void tf_document_select (TfDocument *self, uint32_t id);

/* Of what is selected: its node, which may be TF_NONE; and its function, which may be NULL. */
uint32_t tf_document_get_selected_node (TfDocument *self);
const TfFunction *tf_document_get_selected_function (TfDocument *self);

/* With TF_NONE, of all that is shown. There must be a scene. */
TfCaption tf_document_describe (TfDocument *self, uint32_t id, const char *separator);

/* Selects @id, and zooms and scrolls if that is needed to see it. */
void tf_document_reveal (TfDocument *self, const TfArrangement *arrangement, uint32_t id);

/* Reveals the heaviest frame of @function, which may be of an earlier scene, and lights its others;
 * or in the Callers view, moves to it. */
void tf_document_reveal_function (TfDocument *self, const TfFunction *function);

/* Reveals the next match of the search, or with a @step of -1, the previous one. The Callers view
 * moves to the next function that matches. */
void tf_document_step_match (TfDocument *self, int step);

/* Which match is selected, from 0; or TF_NONE. */
uint32_t tf_document_find_selected_match (TfDocument *self);

uint32_t tf_document_get_hovered (TfDocument *self);
void tf_document_set_hovered (TfDocument *self, uint32_t id);

/* How many rows the root has moved out of view. */
double tf_document_get_scroll (TfDocument *self);
void tf_document_set_scroll (TfDocument *self, double rows);
