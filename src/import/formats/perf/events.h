/* The events of a recording. Each becomes a metric when its first sample comes. Zeroed memory is an
 * empty list. */

#pragma once

#include "io/bytes.h"
#include "model/recording.h"

#include <linux/perf_event.h>

typedef struct {
  /* From its perf_event_attr. */
  uint32_t type;
  uint64_t config;
  uint64_t period; /* for samples that have none */
  uint64_t sample_type;
  uint64_t read_format;
  uint64_t branch_type;
  uint64_t register_mask;
  bool has_trailers;

  char *name;      /* of its metric; NULL if the file gives none */
  uint32_t metric; /* or TF_NONE */
} TfPerfEvent;

typedef struct {
  TF_VECTOR (TfPerfEvent) list;
  TfKeys ids;   /* one for each event and processor, or thread */
  TfIds owners; /* the event of each id */
  bool is_android;
} TfPerfEvents;

/* @attr may be empty. */
void tf_perf_events_add (TfPerfEvents *events, TfText attr);
void tf_perf_events_add_id (TfPerfEvents *events, uint64_t index, uint64_t id);
void tf_perf_events_set_name (TfPerfEvents *events, size_t index, TfText name);

/* An id that is not listed means the first event. */
uint32_t tf_perf_events_find (const TfPerfEvents *events, uint64_t id);

uint16_t tf_perf_events_get_metric (TfPerfEvents *events, uint32_t index, TfRecording *recording);

/* Makes the first event that has samples the main one, and lists them among the facts. */
void tf_perf_events_finish (const TfPerfEvents *events, TfRecording *recording);
void tf_perf_events_clear (TfPerfEvents *events);
