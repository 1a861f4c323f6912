/* The metrics of memory profiles. The first three are bytes. */

#pragma once

#define TF_METRIC_PEAK "peak"     /* held at the moment when the program held the most */
#define TF_METRIC_LEAKED "leaked" /* still held at the end */
#define TF_METRIC_ALLOCATED "allocated"
#define TF_METRIC_ALLOCATIONS "allocations"
