/* Tells the endpoints whose spans are connections that stay open, such as event streams. How long
 * those last is up to the client, and is no latency. */

#pragma once

#include "diagnosis/request-table.h"

bool tf_endpoint_is_stream (const TfRequestTable *table, uint32_t endpoint);
