/* One finding in a list. Only the chosen one says all that is known. */

#pragma once

#include "diagnosis/diagnosis.h"

#include <adwaita.h>

#define TF_TYPE_FINDING_CARD (tf_finding_card_get_type ())
G_DECLARE_FINAL_TYPE (TfFindingCard, tf_finding_card, TF, FINDING_CARD, GtkListBoxRow)

/* Its button activates `findings.show-example` with @index. */
void tf_finding_card_fill (TfFindingCard *self, const TfDiagnosis *diagnosis, uint32_t index,
                           bool is_chosen);
