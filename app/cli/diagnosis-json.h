/* What `diagnose --json` prints. */

#pragma once

#include "diagnosis/diagnosis.h"

void tf_diagnosis_print_json (const TfDiagnosis *diagnosis);
