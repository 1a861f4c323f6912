/* One chunk of a flight recording: its types, which it describes itself, and its constants. Values
 * are not copied; they are found by name and decoded when they are asked for. */

#pragma once

#include "base/index.h"
#include "io/bytes.h"
#include "model/value.h"

typedef struct TfJfrChunk TfJfrChunk;

/* Zeroed memory is null. */
typedef struct {
  const struct TfJfrType *type;
  TfText bytes; /* from its start to the end of its event */
} TfJfrValue;

/* The items of a field that are still to come. */
typedef struct {
  const struct TfJfrField *field;
  uint64_t count;
  TfBytes bytes;
} TfJfrList;

/* @events, which is borrowed, may end in part of one. Returns NULL if they have no metadata. */
TfJfrChunk *tf_jfr_chunk_new (TfText events);
void tf_jfr_chunk_free (TfJfrChunk *self);

/* Whether something in it made no sense. */
bool tf_jfr_chunk_is_damaged (const TfJfrChunk *self);

/* Takes the next event of a known type from @events. */
bool tf_jfr_next_event (TfJfrChunk *self, TfText *events, TfJfrValue *event);

/* Whether a constant of the type @name has @text in @field. */
bool tf_jfr_has_constant (TfJfrChunk *self, const char *name, const char *field, const char *text);

const char *tf_jfr_get_type_name (TfJfrValue value);

/* NULL if the chunk has no such type. */
const char *tf_jfr_find_type_name (const TfJfrChunk *self, uint64_t id);

/* Calls @function for each field of @event that holds one text, number or boolean. */
typedef void (*TfJfrFieldFunc) (const char *name, TfValue value, void *data);
void tf_jfr_foreach_field (TfJfrChunk *self, TfJfrValue event, TfJfrFieldFunc function, void *data);

bool tf_jfr_has_field (TfJfrValue value, const char *field);

/* All of these take a null @value, and give null, 0 or nothing for a field that it lacks. */
TfJfrValue tf_jfr_get (TfJfrChunk *self, TfJfrValue value, const char *field);
TfJfrList tf_jfr_get_list (TfJfrChunk *self, TfJfrValue value, const char *field);
bool tf_jfr_list_next (TfJfrChunk *self, TfJfrList *list, TfJfrValue *item);

/* Of a reference to a constant, this is its key. */
int64_t tf_jfr_get_number (TfJfrChunk *self, TfJfrValue value, const char *field);

/* The chunk owns it. It ends in NUL, and is empty if there is none. */
TfText tf_jfr_get_string (TfJfrChunk *self, TfJfrValue value, const char *field);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfJfrChunk, tf_jfr_chunk_free)
