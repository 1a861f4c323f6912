"""Imitations of Tempo and Zipkin, after their sources. Each is a `behave` for a servers.Mock."""

import json
import urllib.parse

import servers

SECOND, DAY = 10**6, 86400 * 10**6


def read_request(handler):
    address = urllib.parse.urlsplit(handler.path)
    return address.path, dict(urllib.parse.parse_qsl(address.query))


class Tempo:
    def __init__(self, has_v2=True, max_limit=262144):
        self.has_v2, self.max_limit = has_v2, max_limit
        self.lost, self.partial = set(), set()

    def __call__(self, handler):
        path, query = read_request(handler)
        if path == "/api/echo":
            handler.reply("echo\n")
        elif path == "/api/search":
            self.search(handler, int(query["start"]) * SECOND, int(query["end"]) * SECOND,
                        int(query["limit"]))
        elif path.startswith("/api/v2/search/tag/"):
            value = "GET /cart" if "/name/" in path else "shop"
            handler.reply({"tagValues": [{"type": "string", "value": value}]})
        elif path.startswith("/api/traces/") or self.has_v2 and path.startswith("/api/v2/traces/"):
            self.get(handler, path.rsplit("/", 1)[1].zfill(32), "/v2/" in path)
        else:
            handler.reply("404 page not found\n", 404)

    def get(self, handler, name, is_v2):
        traces = handler.server.traces
        if name not in traces or name in self.lost:
            return handler.reply("trace not found\n", 404)
        export = servers.as_otlp({name: traces[name]})["result"]
        status = {"status": "PARTIAL"} if name in self.partial else {}
        handler.reply({"trace": export, **status} if is_v2 else
                      {"batches": export["resourceSpans"]})

    def search(self, handler, start, end, limit):
        """It finds the traces that overlap the range."""
        if not 0 < end - start <= 7 * DAY:
            return handler.reply("range specified by start and end exceeds 168h0m0s", 400)
        if limit > self.max_limit:
            return handler.reply(f"limit {limit} exceeds max limit {self.max_limit}", 400)
        server = handler.server
        names = [name for name, ((_, first, duration), *_) in server.traces.items()
                 if first <= end and first + duration >= start]
        handler.reply({"traces": [
            {"traceID": name.lstrip("0"), "startTimeUnixNano": f"{server.traces[name][0][1]}000"}
            for name in server.choose(names, min(limit, server.cap))]})


def zipkin(handler):
    def as_spans(name):
        return json.loads(servers.as_zipkin({name: server.traces[name]}))

    server = handler.server
    path, query = read_request(handler)
    path = path.removeprefix("/zipkin")
    if path == "/api/v2/services":
        handler.reply(["shop"])
    elif path == "/api/v2/spans":
        handler.reply(["get /cart"])
    elif path.startswith("/api/v2/trace/"):
        handler.reply(as_spans(path.rsplit("/", 1)[1]))
    elif path == "/api/v2/traces":
        end = int(query["endTs"]) * 1000
        start = end - min(int(query["lookback"]) * 1000, DAY)
        names = [name for name, spans in server.traces.items() if start <= spans[0][1] <= end]
        handler.reply([as_spans(name)
                       for name in server.choose(names, min(int(query["limit"]), server.cap))])
    else:
        handler.reply("Status: 404\nDescription: Not Found\n", 404)
