/* The keys that conditions and groups can ask for. */

#pragma once

#include "query/profile.h"

/* The texts are the inputs', or static. */
typedef struct {
  const char *name;
  size_t n_values;        /* distinct ones; 0 for a key that stands for a field of spans or calls */
  const TfValue *example; /* NULL for those */
} TfAttributeKey;

typedef TF_VECTOR (TfAttributeKey) TfAttributeKeys;

/* By name. Of a key that the base has too, it gives the input's values. */
TfAttributeKeys tf_attribute_keys_list (const TfProfile *profile);
void tf_attribute_keys_clear (TfAttributeKeys *keys);

/* Fails if neither input has @key, and then names similar ones. */
bool tf_attribute_key_check (const TfProfile *profile, const char *key, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfAttributeKeys, tf_attribute_keys_clear)
