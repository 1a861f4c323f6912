/* The two kinds of line in `perf script` output. Every text points into the line. */

#pragma once

#include "base/decimal.h"

/* COMM [PID/]TID [[CPU]] [TIME:] [PERIOD] [EVENT:] [REST] */
typedef struct {
  TfText command;
  TfText process_id;
  TfText thread_id;
  int64_t time;     /* nanoseconds, or TF_NO_TIME */
  TfDecimal period; /* 1 if none is printed */
  bool has_period;
  TfText event; /* without modifiers; empty if none is printed */
  TfText rest;
} TfPerfHeader;

/* ADDRESS SYMBOL[+0xOFFSET] [(MODULE)] */
typedef struct {
  TfText symbol;
  TfText module;
  bool is_inlined;
} TfPerfFrame;

bool tf_perf_parse_header (TfText line, TfPerfHeader *header);
bool tf_perf_parse_frame (TfText line, TfPerfFrame *frame);
