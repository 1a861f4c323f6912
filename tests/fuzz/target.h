#pragma once

#include "base/text.h"

void fuzz (const char *target, TfText text);
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
