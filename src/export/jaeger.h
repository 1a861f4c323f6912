/* Writes the spans of a recording as Jaeger's JSON, with their ids, attributes, events and links.
 */

#pragma once

#include "model/recording.h"

#include <stdio.h>

void tf_export_jaeger (FILE *output, const TfRecording *recording);
