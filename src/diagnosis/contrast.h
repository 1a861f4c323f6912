/* Finds the attributes that set some requests apart from the others of their endpoints. */

#pragma once

#include "diagnosis/columns.h"

typedef enum {
  TF_ROLE_NONE, /* it is not compared */
  TF_ROLE_USUAL,
  TF_ROLE_SLOW,
} TfRole;

typedef struct {
  const TfRequestTable *table;
  const TfAttributeColumns *columns;
  const uint8_t *roles; /* a TfRole for each row */
  uint32_t
      service; /* the one to blame, whose attributes get the benefit of the doubt; or TF_NONE */

  /* Everything that a restart changes differs from a base. With this, only the blamed service's
   * attributes are compared with the base's rows. */
  bool spares_base;
} TfContrast;

/* An attribute that chance does not explain. */
typedef struct {
  char *key;
  TfTestKind kind;
  char *value;  /* for TF_TEST_VALUE */
  double bound; /* for the others */
  double base_share;
  double other_share;
} TfTellingAttribute;

typedef TF_VECTOR (TfTellingAttribute) TfTellingAttributes;

/* The best first: that one, those nearly as good, and the best among the requests that have it. */
TfTellingAttributes tf_contrast_list (const TfContrast *contrast);

/* Returns whether each row has the best attribute, for the caller to free; or NULL without one. */
bool *tf_contrast_mark_best (const TfContrast *contrast);

/* Returns the value of --where that asks for it, for the caller to free. */
char *tf_telling_attribute_get_condition (const TfTellingAttribute *attribute);
void tf_telling_attributes_clear (TfTellingAttributes *attributes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfTellingAttributes, tf_telling_attributes_clear)
