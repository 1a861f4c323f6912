/* Reads one export of OpenTelemetry's JSON, in whichever envelope a store has put it. */

#pragma once

#include "import/reader.h"
#include "io/json-scan.h"
#include "io/json.h"

/* Takes the export at the start of @text, which is at the byte @position. One that is not whole
 * yields nothing and leaves @text as it is: a trace with some of its spans would mislead. */
bool tf_otlp_take_export (TfReader *reader, TfJsonParser *parser, TfText *text, size_t position);

/* TF_JSON_FOUND if @head starts with an export, and it or a later one has spans. */
TfJsonStatus tf_otlp_judge_export (TfText head);
