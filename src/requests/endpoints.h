/* Sorts requests by their kind. An endpoint is the merged name of a root span. Where one such name
 * hides several kinds of request, it gains in brackets what tells them apart: the route, or else a
 * call that they make. */

#pragma once

#include "requests/span-tree.h"
#include "requests/trace-set.h"

/* Zeroed memory has none. */
typedef struct {
  TfFunctions names; /* `[service] operation` */
  TfIds of_request;
} TfEndpoints;

/* Whether @text is the name of @endpoint, with or without its service. */
bool tf_endpoints_is_called (const TfEndpoints *endpoints, uint32_t endpoint, const char *text);
void tf_endpoints_clear (TfEndpoints *endpoints);

typedef struct TfEndpointFinder TfEndpointFinder;

TfEndpointFinder *tf_endpoint_finder_new (const TfTraceSet *traces);

/* Adds the next request, which starts at @root of @tree. @input is one of the finder's traces. */
void tf_endpoint_finder_add (TfEndpointFinder *finder, const TfTraceInput *input,
                             const TfSpanTree *tree, uint32_t root);
TfEndpoints tf_endpoint_finder_finish (TfEndpointFinder *finder);
void tf_endpoint_finder_free (TfEndpointFinder *finder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfEndpointFinder, tf_endpoint_finder_free)
