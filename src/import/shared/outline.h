/* Streams through a JSON document by a table of the sections that a reader cares for. It steps into
 * the objects and arrays on the way to them, hands over the values there one at a time, and passes
 * over all else. */

#pragma once

#include "import/reader.h"
#include "io/json-scan.h"

/* The section of the text itself. A reader numbers its own from 1. */
#define TF_SECTION_OUTSIDE 0

typedef struct {
  int parent;
  const char *key; /* NULL for any member or element */
  char opening;    /* the bracket to step into; 0 to take the value whole */
  int section;
} TfOutlineRule;

typedef struct {
  int section;
  TfText key; /* as written; empty in an array */
  TfText value;
  size_t position;
} TfOutlineItem;

/* The reader sets the first four, and zeroes the rest. */
typedef struct {
  const TfOutlineRule *rules; /* the first that applies counts; the last has no section */
  void (*visit) (TfReader *reader, TfOutlineItem item);
  void (*leave) (TfReader *reader, int section); /* these two are optional */
  void (*enter) (TfReader *reader, int section);

  TF_VECTOR (const TfOutlineRule *) path;
  bool is_lost; /* after something that is not JSON */
  bool is_cut_off;
  bool is_cut_in_value;
} TfOutline;

/* For TfFormat.feed. */
size_t tf_outline_feed (TfOutline *outline, TfReader *reader, TfText text, bool at_end);

/* Leaves the sections that are still open, and warns if the document was damaged or cut off. With
 * @may_stay_open, an outermost array needs no closing bracket. */
void tf_outline_finish (TfOutline *outline, TfReader *reader, bool may_stay_open);
void tf_outline_clear (TfOutline *outline);

/* Warns of the values that a reader counted in @fault because it could not use them. */
void tf_outline_warn_of_skipped (TfReader *reader, TfFault fault);

/* For two arrays that are matched by position: warns if there are more numbers than samples. */
void tf_outline_warn_of_surplus (TfReader *reader, size_t n_numbers, size_t n_samples);
