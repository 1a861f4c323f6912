/* The value of --where: a test of one attribute, such as `tenant.id=globex` or `rows>100`. */

#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "model/value.h"

typedef enum {
  TF_RELATION_EQUAL,
  TF_RELATION_BELOW,
  TF_RELATION_AT_MOST,
  TF_RELATION_ABOVE,
  TF_RELATION_AT_LEAST,
  TF_RELATION_MATCH,
} TfRelation;

typedef struct {
  char *key;
  TfRelation relation;
  bool is_negated; /* it holds where no value passes the test */

  const char *operand; /* points into the text that was parsed */
  double number;       /* the operand, or NAN */
  GRegex *regex;       /* the operand, for TF_RELATION_MATCH */
} TfCondition;

typedef TF_VECTOR (TfCondition) TfConditions;

/* The caller clears @condition, also if this fails. */
bool tf_condition_parse (const char *text, TfCondition *condition, GError **error);

/* Sets whether @value passes the test, before any negation. Only a pattern can fail. */
bool tf_condition_test (const TfCondition *condition, const TfValue *value, bool *passes,
                        GError **error);
void tf_condition_clear (TfCondition *condition);

/* Returns the text of the condition that holds wherever @text does not, for the caller to free. */
char *tf_condition_negate (const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfCondition, tf_condition_clear)
