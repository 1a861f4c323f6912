/* Shows the progress of a long load on standard error, if that is a terminal. */

#pragma once

#include "base/progress.h"

typedef struct TfMeter TfMeter;

/* Returns NULL if there is no terminal, which tf_meter_stop() accepts. */
TfMeter *tf_meter_start (TfProgress *progress);

/* Erases the meter and frees it. */
void tf_meter_stop (TfMeter *meter);
