/* The spans of request traces, as they were read. They are kept because a service that is off the
 * critical path has no samples, and may yet be chosen as the root. Times are microseconds since
 * 1970, and attributes are sets in the recording's table of them. */

#pragma once

#include "model/attributes.h"

/* Times stay within this either side of 1970, so that nanoseconds fit 64 bits. */
#define TF_MAX_SPAN_TIME (INT64_MAX / 1000)

/* Jaeger has no fields for these, and makes them attributes. Tailfire does the same for OTLP. */
#define TF_KEY_SERVICE "service.name"
#define TF_KEY_EVENT_NAME "event"
#define TF_KEY_STATUS_MESSAGE "otel.status_description"

/* The tags in which Jaeger has what are fields of a span here. */
#define TF_KEY_KIND "span.kind"
#define TF_KEY_STATUS "otel.status_code"
#define TF_KEY_ERROR "error"

/* The label of a sample that names its span. */
#define TF_KEY_SPAN_ID "span_id"

/* Where a span ran. */
#define TF_KEY_THREAD_NAME "thread.name"

/* Conditions may also ask for the name of a span. */
#define TF_KEY_SPAN_NAME "span.name"

/* The values are OTLP's. */
typedef enum {
  TF_SPAN_UNSPECIFIED,
  TF_SPAN_INTERNAL,
  TF_SPAN_SERVER,
  TF_SPAN_CLIENT,
  TF_SPAN_PRODUCER,
  TF_SPAN_CONSUMER,
  TF_N_SPAN_KINDS,
} TfSpanKind;

typedef enum {
  TF_STATUS_UNSET,
  TF_STATUS_OK,
  TF_STATUS_ERROR,
  TF_N_STATUSES,
} TfSpanStatus;

/* The usual id of sixteen small hexadecimal digits is stored as that number. Any other text is kept
 * in a table, and its id is TF_FIRST_SPELLED_ID plus its place there. Either way, two ids of one
 * recording are equal if their texts are. */
typedef uint64_t TfSpanId;

#define TF_FIRST_SPELLED_ID UINT64_C (0xffffffff00000000)

/* Sixteen zeros, which some writers give a root as its parent. */
#define TF_INVALID_SPAN_ID 0

typedef struct {
  int64_t time;
  uint32_t attributes; /* its name is that of TF_KEY_EVENT_NAME */
} TfSpanEvent;

typedef enum {
  TF_LINK_CHILD_OF, /* these two are Jaeger's references */
  TF_LINK_FOLLOWS_FROM,
  TF_LINK_RELATED, /* OTLP's link, which says nothing about who called whom */
} TfLinkKind;

typedef struct {
  const char *trace_id; /* empty if the input names none */
  TfSpanId span_id;
  uint32_t attributes;
  TfLinkKind kind;
} TfSpanLink;

/* Where a span's events and links lie in the tables of those. Most spans have neither. */
typedef struct {
  uint32_t first_event;
  uint32_t end_event;
  uint32_t first_link;
  uint32_t end_link;
} TfSpanDetails;

typedef struct {
  int64_t start;
  int64_t duration;
  TfSpanId id;
  TfSpanId parent;

  uint32_t trace;
  uint32_t function; /* named `[service] operation`; its module is the service */
  uint32_t host;     /* among the recording's names, or TF_NONE */
  uint32_t resource; /* the attributes of the process that made it */
  uint32_t attributes;
  uint32_t details; /* or TF_NONE */

  uint8_t kind;       /* a TfSpanKind */
  uint8_t status;     /* a TfSpanStatus */
  bool has_parent;    /* these two are about spans of its own trace */
  bool has_reference; /* to a parent, or to a span that it follows from */
} TfSpan;

typedef struct {
  const char *id;
  uint32_t file;
  bool is_joinable; /* spans with this id belong to it in whichever line or file they stand */
  bool is_cut;      /* the store that it came from says that it left spans out */
} TfTrace;

/* Jaeger's warning on a trace that it has cut starts so. */
#define TF_JAEGER_CUT_WARNING "trace has more than "

/* Jaeger and Tempo drop the leading zeros of an id in some places, and keep them in others. */
bool tf_trace_ids_equal (const char *a, const char *b);

typedef struct {
  char digits[33];
} TfHexId;

/* Protobuf's JSON has ids in base64, but every tool shows them in hexadecimal. Returns @id that
 * way, in @buffer; or @id itself if it is no base64 of 8 or 16 bytes. */
TfText tf_id_to_hex (TfText id, TfHexId *buffer);

/* What the spans of a recording refer to. Zeroed memory is empty. */
typedef struct {
  TfNames spelled_ids;
  TfNames linked_trace_ids;
  TF_VECTOR (TfSpanEvent) events;
  TF_VECTOR (TfSpanLink) links;
  TF_VECTOR (TfSpanDetails) details;
} TfSpanTables;

TfSpanId tf_span_tables_add_id (TfSpanTables *tables, TfText text);

/* Returns the id as the input spelled it, for the caller to free. */
char *tf_span_tables_spell_id (const TfSpanTables *tables, TfSpanId id);

/* A span's details are made by appending its events and links and then finishing them. That returns
 * their index, or TF_NONE if nothing was appended. */
void tf_span_tables_append_event (TfSpanTables *tables, TfSpanEvent event);
void tf_span_tables_append_link (TfSpanTables *tables, TfLinkKind kind, TfText trace_id,
                                 TfText span_id, uint32_t attributes);
uint32_t tf_span_tables_finish_details (TfSpanTables *tables);

/* Its ranges are empty if the span has no details. */
TfSpanDetails tf_span_tables_get_details (const TfSpanTables *tables, const TfSpan *span);

/* Whether @link of a span of @trace leads to a span of the same. */
bool tf_span_link_is_within (const TfSpanLink *link, const TfTrace *trace);

/* Moves a span over from the tables @other: copies its ids and details, and renumbers its sets of
 * attributes by @new_sets. */
void tf_span_tables_adopt (TfSpanTables *tables, TfSpan *span, const TfSpanTables *other,
                           const uint32_t *new_sets);
void tf_span_tables_clear (TfSpanTables *tables);

/* As Jaeger's tags spell them: "server"; "ERROR". Finding takes any case, and gives the first value
 * of the enumeration for an unknown name. */
const char *tf_span_kind_get_name (TfSpanKind kind);
TfSpanKind tf_span_kind_find (const char *name);
const char *tf_span_status_get_name (TfSpanStatus status);
TfSpanStatus tf_span_status_find (const char *name);

/* OpenTelemetry's clients give Jaeger a status @code, which may be empty. OpenTracing's only say
 * whether there was an error. */
TfSpanStatus tf_span_status_from_tags (const char *code, bool is_error);

/* Where a span ran, by OpenTelemetry's conventions. Each is NULL if the input does not tell. The
 * thread's id is the one that the language's runtime gave it, which need not be the kernel's. */
typedef struct {
  const TfValue *id;
  const TfValue *name;
  const TfValue *process_id;
} TfSpanThread;

TfSpanThread tf_span_get_thread (const TfSpan *span, const TfAttributes *attributes);
