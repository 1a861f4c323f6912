"""Sends traces to a receiver, as an SDK would."""

import http.client
import json
import struct
import urllib.parse

from wire import message

JSON, PROTOBUF = "application/json", "application/x-protobuf"
FIRST = 1_800_000_000 * 10**9


def make_spans(first, count, slow_every=0):
    """Each trace has a root and a query, as (trace, id, parent, name, start, end)."""
    spans = []
    for number in range(first, first + count):
        start = FIRST + number * 10**7
        is_slow = slow_every and number % slow_every == 0
        end = start + (90 if is_slow else 5) * 10**6 + number * 7919 % 900 * 1000
        spans += [(number + 1, 2, 1, "query", start + 1000, end - 1000),
                  (number + 1, 1, 0, "GET /", start, end)]
    return spans


def as_json(spans):
    service = {"key": "service.name", "value": {"stringValue": "shop"}}
    return json.dumps({"resourceSpans": [{"resource": {"attributes": [service]}, "scopeSpans": [{
        "spans": [{"traceId": f"{trace:032x}", "spanId": f"{span:016x}", "name": name,
                   "parentSpanId": f"{parent:016x}" if parent else "",
                   "startTimeUnixNano": str(start), "endTimeUnixNano": str(end)}
                  for trace, span, parent, name, start, end in spans]}]}]}, indent=1).encode()


def as_protobuf(spans):
    encoded = [message((1, trace.to_bytes(16, "big")), (2, span.to_bytes(8, "big")),
                       (4, parent.to_bytes(8, "big") if parent else b""), (5, name.encode()))
               + struct.pack("<BQBQ", 7 << 3 | 1, start, 8 << 3 | 1, end)
               for trace, span, parent, name, start, end in spans]
    service = message((1, b"service.name"), (2, message((1, b"shop"))))
    return message((1, message((1, message((1, service))),
                               (2, message(*((2, span) for span in encoded))))))


def connect(address):
    return http.client.HTTPConnection(urllib.parse.urlsplit(address).netloc, timeout=60)


def post(address, body, kind=JSON, path="/v1/traces", method="POST", **headers):
    """Returns the answer, with what it says in `body`."""
    connection = connect(address)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, path, body, {"Content-Type": kind, **headers})
    answer = connection.getresponse()
    answer.body = answer.read()
    connection.close()
    return answer
