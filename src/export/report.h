/* What an exported page tells: the diagnosis of some traces, and the view that goes with it. */

#pragma once

#include "diagnosis/diagnosis.h"

typedef struct {
  TfDiagnosis *diagnosis; /* NULL unless there are requests */
  TfView *view;
} TfReport;

/* The view is @view if that chooses its own sides, and otherwise that of the first finding. The
 * caller clears @report, also if this fails. */
bool tf_report_fill (TfReport *report, TfView *view, GError **error);
void tf_report_clear (TfReport *report);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfReport, tf_report_clear)
