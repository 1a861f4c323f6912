/* One finding in a list. Only the chosen one says all that is known. */

#pragma once

#include "diagnosis/diagnosis.h"

#include <adwaita.h>

#define TF_TYPE_FINDING_CARD (tf_finding_card_get_type ())
G_DECLARE_FINAL_TYPE (TfFindingCard, tf_finding_card, TF, FINDING_CARD, GtkListBoxRow)

/* @chosen is the index of the finding in view. With TF_NONE, a card has only its title, to leave
 * room for what the user compares instead. Its button activates `findings.show-example` with
 * @index. */
void tf_finding_card_fill (TfFindingCard *self, const TfDiagnosis *diagnosis, uint32_t index,
                           uint32_t chosen);
