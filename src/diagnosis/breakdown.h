/* Divides the time of a request into parts. A part is one operation of one service, over all the
 * paths that it is called by. */

#pragma once

#include "query/request-tree.h"
#include "query/view.h"
#include "requests/critical-path.h"

typedef enum {
  TF_PART_OWN,    /* the time in its spans outside their children */
  TF_PART_LINK,   /* the time between the span of a caller in another service and its own */
  TF_PART_ERRORS, /* the attempts that failed in it and were made again, and the waits after them */
} TfPartKind;

typedef struct {
  TfPartKind kind;
  uint32_t name; /* these three are ids in the profile's traces */
  uint32_t service;
  uint32_t caller_service; /* of a link; otherwise TF_NONE */
} TfRequestPart;

/* Zeroed memory has none. */
typedef struct {
  TF_VECTOR (TfRequestPart) list;
  TfKeys keys;
} TfRequestParts;

/* The own part of the operation @name, or TF_NONE. */
uint32_t tf_request_parts_find_own (const TfRequestParts *parts, uint32_t name);
void tf_request_parts_clear (TfRequestParts *parts);

/* Times are microseconds. */
typedef struct {
  uint32_t part;
  int64_t own_time;
  bool is_awaited; /* by its parent */
  bool is_on_path; /* by the request */
  bool is_source_of_failure;

  /* The errors part that takes its time, if it is an attempt that was made again or lies beneath
   * one; otherwise TF_NONE. */
  uint32_t wasted_by;
  int64_t backoff; /* of such an attempt: the wait after it, which is not its parent's own time */
} TfSpanShare;

/* Zeroed memory is empty, and one can be filled again and again. */
typedef struct {
  TfRequestTree tree;             /* fitted */
  TF_VECTOR (TfSpanShare) shares; /* for each node that is in @order */

  /* Depth first. Of siblings, those on the path come first, and then the longer. So the first span
   * of an operation is the one that held the request up. */
  TfIds order;

  TfCriticalPath path;
  TfIds pending;
} TfBreakdown;

/* Adds to @parts those that are new. */
void tf_breakdown_fill (TfBreakdown *breakdown, TfRequestParts *parts, const TfView *view,
                        uint32_t request);
void tf_breakdown_clear (TfBreakdown *breakdown);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfBreakdown, tf_breakdown_clear)
