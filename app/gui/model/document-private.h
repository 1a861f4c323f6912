#pragma once

#include "follow/follow.h"
#include "gui/model/document.h"

/* What differs between finding one's way in a graph and in a timeline. The functions that return
 * changes store them in the history's step, and leave it to the caller to emit them. */
typedef struct {
  /* Finds the zoom and the selection of the current step in the current scene. */
  void (*resolve_step) (TfDocument *self);

  /* With TF_NONE, to all. */
  TfChange (*zoom_to) (TfDocument *self, uint32_t id);
  TfChange (*transform) (TfDocument *self, const TfArrangement *arrangement, double factor,
                         double pivot, double shift);

  /* Where @id lies in the view, which goes from 0 to 1. */
  void (*locate) (TfDocument *self, const TfArrangement *arrangement, uint32_t id, double *left,
                  double *right);

  /* Zooms so that @id is easy to see, among its surroundings. */
  TfChange (*zoom_around) (TfDocument *self, const TfArrangement *arrangement, uint32_t id);

  /* The widest box of a function of the shape, or TF_NONE. */
  uint32_t (*find_function) (TfDocument *self, uint32_t function);

  /* The match after or before the selection, or TF_NONE. */
  uint32_t (*find_match) (TfDocument *self, int step);
} TfNavigator;

extern const TfNavigator tf_graph_navigator;
extern const TfNavigator tf_timeline_navigator;

/* A frame that is revealed gets at least this share of the view. */
#define TF_REVEALED_SHARE 0.05

struct _TfDocument {
  GObject parent_instance;

  GPtrArray *inputs;
  char *title;
  TfStart start; /* it owns the function, and tells how the next load follows */
  TfHistory *history;
  TfSearchTerm search; /* these two own their texts */
  TfSearchTerm spotlight;
  int pending_match_step; /* asked for before the matches were known */
  bool is_closed;

  TfOptions *last_comparison; /* to return to, or NULL */
  TfBase read_base;           /* the last one that was read, until a reload */
  bool is_dragging;

  GCancellable *loading;   /* set while a load runs */
  TfProgress *progress;    /* of the last load, shared with its worker */
  TfOptions *load_options; /* of the last load, or NULL */
  char *load_error;
  TfWarnings load_warnings; /* of a load that failed */
  TfRecording *recording;
  GBytes *download;

  TfFollowControl *control; /* set while the load follows, and shared with its worker */
  bool has_caught_up;
  TfRecording *next_recording; /* a snapshot that waits for the query or the drag to end */

  TfTake take;
  atomic_bool is_take_stopped;
  TfWarnings take_warnings;

  GCancellable *working; /* set while a query runs */
  bool needs_query;      /* another must follow it */
  char *query_error;
  bool lacks_base; /* that is the error */
  TfScene *scene;

  /* The history's step, resolved in the scene. */
  TfZoom zoom;
  TfTimeRange time_zoom;
  uint32_t selected;

  uint32_t hovered;
  double scroll;
  guint gaze_source; /* makes a lazily inverted graph follow the zoom */

  TfDocument *halves[TF_N_HALVES];
  TfDocument *active_half; /* the one that was used last */
  TfDocument *whole;       /* of a half, which that owns */
  TfHalf half;
};

void tf_document_emit (TfDocument *self, TfChange changes);

/* Has the worker build a scene from the current recording, options and search. */
void tf_document_query (TfDocument *self);

/* Call it after a zoom. A graph that is inverted lazily then gets the detail that has come into
 * view. */
void tf_document_follow_gaze (TfDocument *self);

/* Replaces the scene, and finds the user's place in the new one. */
void tf_document_take_scene (TfDocument *self, TfScene *scene);

/* Finds the zoom and the selection of the current step in the current scene. */
void tf_document_resolve_step (TfDocument *self);

/* Completes the first step's options for the recording that has just been loaded. */
void tf_document_choose_start (TfDocument *self);

/* document-load.c */
void tf_document_stop_loading (TfDocument *self);
void tf_document_take_recording (TfDocument *self, TfRecording *recording);

/* document-live.c */
bool tf_document_has_pipe (TfDocument *self);

/* Has the load that @task runs follow. Returns what its worker passes to tf_follow(). */
TfFollowListener tf_document_start_following (TfDocument *self, GTask *task);

/* Moves on to the latest snapshot, unless that would disturb. */
void tf_document_advance (TfDocument *self);

/* document-callers.c */
void tf_document_update_halves (TfDocument *self);
void tf_document_release_halves (TfDocument *self);

/* Returns @result from a worker, or if that is NULL, @error. */
static inline void
tf_task_return (GTask *task, void *result, GDestroyNotify free_result, GError *error)
{
  if (result != NULL)
    g_task_return_pointer (task, result, free_result);
  else
    g_task_return_error (task, error);
}

static inline void
tf_replace_message (char **message, const GError *error)
{
  g_free (*message);
  *message = error != NULL ? tf_text_repair (tf_text (error->message)) : NULL;
}
