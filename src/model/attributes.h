/* The attributes of spans, resources and events, and the labels of samples. An attribute is a key
 * with a typed value. Each distinct attribute is stored once, and so is each distinct set of them,
 * so a span or a sample holds only the id of its set. The empty set is TF_NONE.
 *
 * The table owns all its texts. Zeroed memory is an empty table. */

#pragma once

#include "base/error.h"
#include "base/names.h"
#include "model/value.h"

/* A longer key or value is cut, and then ends in an ellipsis. */
#define TF_MAX_ATTRIBUTE_KEY_BYTES 1024
#define TF_MAX_ATTRIBUTE_VALUE_BYTES 65536

/* Past these, new values are left out. The limits for each key see to it that one with a new value
 * in every request does not crowd out the others. */
#define TF_MAX_VALUES_OF_KEY 1000000
#define TF_MAX_MEGABYTES_OF_KEY 128
#define TF_MAX_ATTRIBUTE_MEGABYTES 512

typedef struct {
  TfValue value;
  uint32_t key; /* among the table's keys */
  uint32_t hash;
} TfAttribute;

/* The ids of a set's attributes, in the order of the input. A key may occur more than once. */
typedef struct {
  const uint32_t *ids;
  size_t length;
} TfAttributeSet;

typedef struct {
  size_t n_values;
  size_t n_bytes;
  bool has_cut_values;
  bool has_dropped_values;
} TfKeyUsage;

typedef struct {
  TfNames keys;
  TF_VECTOR (TfKeyUsage) key_usage;

  TF_VECTOR (TfAttribute) list;
  TfIndex index;
  GStringChunk *texts;

  TfIds members;  /* of one set after another, and then of the set that is being made */
  TfIds set_ends; /* in @members */
  TfIndex set_index;

  size_t n_bytes;
  bool is_full;
  bool has_overflowed; /* it is full, or one that was merged into it was */
} TfAttributes;

/* Returns the id of the attribute, or TF_NONE if it is new and past a limit. */
uint32_t tf_attributes_add (TfAttributes *attributes, TfText key, TfValue value);

/* A set is made by appending its attributes and then finishing it, which returns its id. */
void tf_attributes_append (TfAttributes *attributes, TfText key, TfValue value);
void tf_attributes_append_id (TfAttributes *attributes, uint32_t id);
void tf_attributes_append_set (TfAttributes *attributes, uint32_t set);
uint32_t tf_attributes_finish_set (TfAttributes *attributes);

/* Adds the sets of @other that @is_used marks, or with NULL, all of them. Returns the new id of
 * each, for the caller to free. */
uint32_t *tf_attributes_merge (TfAttributes *attributes, const TfAttributes *other,
                               const bool *is_used);

/* The first value of @key in @set, or NULL. */
const TfValue *tf_attributes_find (const TfAttributes *attributes, uint32_t set, const char *key);

/* Adds a message for each kind of thing that the limits have kept out of the table. */
void tf_attributes_describe_losses (const TfAttributes *attributes, TfWarnings *messages);

void tf_attributes_clear (TfAttributes *attributes);

static inline size_t
tf_attributes_count_sets (const TfAttributes *attributes)
{
  return attributes->set_ends.length;
}

static inline TfAttributeSet
tf_attributes_get_set (const TfAttributes *attributes, uint32_t set)
{
  uint32_t start;

  if (set == TF_NONE)
    return (TfAttributeSet){ 0 };
  start = set > 0 ? attributes->set_ends.items[set - 1] : 0;
  return (TfAttributeSet){ attributes->members.items + start,
                           attributes->set_ends.items[set] - start };
}

static inline const char *
tf_attributes_get_key (const TfAttributes *attributes, uint32_t id)
{
  return attributes->keys.texts.items[attributes->list.items[id].key].data;
}

static inline const TfValue *
tf_attributes_get_value (const TfAttributes *attributes, uint32_t id)
{
  return &attributes->list.items[id].value;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfAttributes, tf_attributes_clear)
