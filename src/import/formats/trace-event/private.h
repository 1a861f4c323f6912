/* What the parts of the reader of Chrome's trace events share. Events come in any order, so they
 * are collected first, and made into samples when the file ends. */

#pragma once

#include "import/formats/trace-event/arguments.h"
#include "import/formats/trace-event/async.h"
#include "import/shared/calls.h"
#include "import/shared/elements.h"
#include "import/shared/outline.h"
#include "import/shared/v8.h"

enum {
  TF_EVENT_FAULT_ENTRY, /* an event or a sample that cannot be used */
  TF_EVENT_FAULT_COMMA, /* one that is no JSON because of a comma in a number */
};

/* An event that begins or ends a span, or with the phase X, is a whole one. */
typedef struct {
  int64_t time;
  int64_t end;
  uint32_t function; /* TF_NONE for an end without a name */
  uint32_t track;
  uint32_t attributes;
  char phase;
} TfEvent;

typedef struct {
  uint32_t event;
  uint32_t length;
  uint32_t label_length; /* less than that if a detail follows */
} TfEventName;

/* A piece of a V8 profile, which has to wait for those before it. */
typedef struct {
  int64_t time;
  uint32_t track;
  char *text;
} TfProfileEvent;

/* A sample of Hermes, the JavaScript engine. */
typedef struct {
  int64_t time;
  uint32_t track;
  uint32_t frame;
} TfFrameSample;

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfElements *elements;
  TfJsonParser *parser;

  /* The names of the events that have none yet. They are looked up once, by the file's reader. */
  GString *names;
  TF_VECTOR (TfEventName) unnamed;

  TfTracks tracks;
  TF_VECTOR (TfEvent) events;
  TfAsyncEvents async_events;
  bool is_llvm; /* which writes a call after those that it makes */
  TF_VECTOR (TfProfileEvent) profile_events;

  TfNames frame_ids;
  TF_VECTOR (TfLinkedFrame) frames; /* one for each id */
  TF_VECTOR (TfFrameSample) frame_samples;
} TfEventReader;

/* events.c */
void tf_event_read (TfReader *reader, TfJsonParser *parser, TfText text, size_t position);

/* Gives the events of @part, which are those of @self from @first on, their functions. */
void tf_event_reader_name_events (TfEventReader *self, const TfEventReader *part, size_t first);
void tf_event_reader_name_own (TfEventReader *self);
bool tf_event_get_time (const cJSON *event, const char *key, int64_t *time);

/* spans.c. Returns whether any span takes time. */
bool tf_event_reader_finish_spans (TfEventReader *self);

/* samples.c */
bool tf_event_reader_add_frame (TfEventReader *self, TfText id, const cJSON *frame);
bool tf_event_reader_add_sample (TfEventReader *self, const cJSON *sample);
void tf_event_reader_finish_samples (TfEventReader *self);
