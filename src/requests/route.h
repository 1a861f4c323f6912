/* What the attributes of a span say about which kind of request it serves or makes, by
 * OpenTelemetry's conventions. */

#pragma once

#include "model/spans.h"

typedef enum {
  TF_ROUTE_METHOD,   /* GET */
  TF_ROUTE_TEMPLATE, /* /products/:id */
  TF_ROUTE_PATH,     /* /products/123?full=1, or a whole URL */
  TF_ROUTE_CALL,     /* the name of a remote procedure, or of a GraphQL operation */
  TF_N_ROUTE_FIELDS,
} TfRouteField;

/* The id of the attribute that has each field, or TF_NONE. */
typedef struct {
  uint32_t attributes[TF_N_ROUTE_FIELDS];
} TfRoute;

typedef struct {
  const TfAttributes *attributes;
  uint8_t *fields; /* for each key, or TF_N_ROUTE_FIELDS */
} TfRouteReader;

TfRouteReader tf_route_reader_new (const TfAttributes *attributes);
TfRoute tf_route_reader_read (const TfRouteReader *reader, const TfSpan *span);

/* The text of @field, which is empty if @route lacks it. A path has neither host nor query. */
TfText tf_route_reader_get (const TfRouteReader *reader, TfRoute route, TfRouteField field);
void tf_route_reader_clear (TfRouteReader *reader);

/* Whether @operation is only an HTTP method, such as `GET` or `HTTP GET`. */
bool tf_operation_is_bare_method (const char *operation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfRouteReader, tf_route_reader_clear)
