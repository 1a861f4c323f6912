/* The first line of a sample in `perf script` output. Every text points into the line. */

#pragma once

#include "base/decimal.h"

/* COMM [[PID/]TID] [[CPU]] [MODE] [DATE CLOCK] [TIME:] [PERIOD] [EVENT:] [REST] */
typedef struct {
  TfText command;
  TfText process_id; /* without ids, both are the command */
  TfText thread_id;
  int64_t time; /* nanoseconds; TF_NO_TIME if none or a dummy is printed */
  bool has_time;
  TfDecimal period; /* 1 if none is printed */
  bool has_period;
  TfText event; /* empty if none is printed */
  TfText rest;
} TfPerfHeader;

bool tf_perf_parse_header (TfText line, TfPerfHeader *header);
