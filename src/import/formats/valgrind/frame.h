/* Reads a frame as Massif and DHAT write it: `0x1091C7: grab (shop.c:6)`, or `… (in MODULE)`. */

#pragma once

#include "import/shared/stacks.h"

uint32_t tf_valgrind_add_frame (TfReader *reader, TfText text);
