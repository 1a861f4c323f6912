"""A real Jaeger and a mock of one, both on loopback, and traces for them."""

import json
import random
import shutil
import socket
import ssl
import subprocess
import threading
import time
import urllib.parse
import urllib.request
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tools import require

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def make_traces(count):
    """Each has a root and two calls, as (name, start, duration) in microseconds. They overlap, and
    some start at the same time."""
    chance = random.Random(count)
    first = int(time.time() - 600) * 10**6
    traces = {}
    for number in range(count):
        start = first + number // 3 * 2000
        query, render = chance.randrange(100, 9000), chance.randrange(100, 900)
        traces[f"{number + 1:08x}" + "f" * 24] = [
            ("GET /cart" if number % 4 else "GET /", start, query + render + 50),
            ("query", start + 10, query), ("render", start + 20 + query, render)]
    return traces


def as_jaeger(name, spans):
    return {"traceID": name, "processes": {"p": {"serviceName": "shop"}}, "spans": [
        {"traceID": name, "spanID": str(index), "operationName": operation, "startTime": start,
         "duration": duration, "processID": "p",
         "references": [{"refType": "CHILD_OF", "spanID": "0"}] if index else []}
        for index, (operation, start, duration) in enumerate(spans)]}


def as_file(traces):
    return json.dumps({"data": [as_jaeger(name, spans) for name, spans in traces.items()]})


def as_zipkin(traces):
    """The root comes last, as it ends last."""
    return json.dumps([
        {"traceId": name, "id": f"{index + 1:016x}", "name": operation, "timestamp": start,
         "duration": duration, "localEndpoint": {"serviceName": "shop"},
         **({"parentId": f"{1:016x}"} if index else {})}
        for name, trace in traces.items()
        for index, (operation, start, duration) in reversed(list(enumerate(trace)))])


def as_otlp(traces):
    """As Jaeger's /api/v3 answers."""
    spans = [{"traceId": name, "spanId": f"{index + 1:016x}", "name": operation,
              "parentSpanId": f"{1:016x}" if index else "", "startTimeUnixNano": f"{start}000",
              "endTimeUnixNano": f"{start + duration}000"}
             for name, trace in traces.items()
             for index, (operation, start, duration) in enumerate(trace)]
    service = {"key": "service.name", "value": {"stringValue": "shop"}}
    return {"result": {"resourceSpans": [{"resource": {"attributes": [service]},
                                          "scopeSpans": [{"spans": spans}]}]}}


def find_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    places = [f"127.0.0.1:{each.getsockname()[1]}" for each in sockets]
    for each in sockets:
        each.close()
    return places


def start_jaeger(add_cleanup, traces):
    """Returns its address, once it has all the traces."""
    require("jaeger-all-in-one")
    listeners = ["query.http-server", "collector.zipkin", "admin.http", "query.grpc-server",
                 "collector.grpc-server", "collector.http-server"]
    places = find_ports(len(listeners))
    flags = [f"--{name}.host-port={place}" for name, place in zip(listeners, places)]
    flags += [f"--processor.{name}.server-host-port=127.0.0.1:0"
              for name in ("jaeger-binary", "jaeger-compact", "zipkin-compact")]

    # It would trace itself.
    server = subprocess.Popen(
        [shutil.which("jaeger-all-in-one"), "--http-server.host-port=127.0.0.1:0", *flags],
        env={"JAEGER_DISABLED": "true", "OTEL_TRACES_SAMPLER": "always_off",
             "COLLECTOR_OTLP_ENABLED": "false"}, stderr=subprocess.DEVNULL)
    add_cleanup(server.wait)
    add_cleanup(server.kill)

    def ask(request):
        for _ in range(600):
            try:
                with DIRECT.open(request) as answer:
                    return json.loads(answer.read() or "{}")
            except OSError:
                time.sleep(0.1)
        raise AssertionError("Jaeger does not answer")

    # The newer API answers 503 until it has connected to the server's own gRPC port.
    ask(f"http://{places[0]}/api/v3/services")

    names = list(traces)
    for at in range(0, len(names), 200):
        part = {name: traces[name] for name in names[at:at + 200]}
        ask(urllib.request.Request(f"http://{places[1]}/api/v2/spans", as_zipkin(part).encode(),
                                   {"Content-Type": "application/json"}))
        for _ in range(600):
            found = ask(f"http://{places[0]}/api/traces?service=shop&limit=99999")["data"]
            if sum(len(trace["spans"]) for trace in found) == 3 * (at + len(part)):
                break
            time.sleep(0.1)
        else:
            raise AssertionError("Jaeger did not store all the traces")
    return f"http://{places[0]}"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def reply(self, body, status=200, length=None, **headers):
        body = body if isinstance(body, str) else json.dumps(body)
        self.send_response(status)
        for name, value in {"Content-Length": length or len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def find(self):
        address = urllib.parse.urlsplit(self.path)
        query = dict(urllib.parse.parse_qsl(address.query))
        traces = self.server.traces
        if address.path.endswith("/api/services"):
            return {"data": ["shop", "<b>bank</b>"]}
        if address.path.endswith("/api/operations"):
            return {"data": [{"name": span[0]} for trace in traces.values() for span in trace]}
        if "/api/traces/" in address.path:
            names = {address.path.rsplit("/", 1)[1]} & traces.keys()
            return {"data": [as_jaeger(name, traces[name]) for name in names]}
        names = self.search(query["service"], query.get("operation"), int(query.get("start", 0)),
                            int(query.get("end", 2**62)), int(query["limit"]))
        return {"data": [as_jaeger(name, traces[name]) for name in names], "errors": None}

    def search(self, service, operation, start, end, limit):
        names = [name for name, spans in self.server.traces.items() if service == "shop" and any(
            start <= span[1] <= end and operation in (None, span[0]) for span in spans)]
        return self.server.choose(names, min(limit, self.server.cap))

    def answer_as_v3_only(self):
        address = urllib.parse.urlsplit(self.path)
        query = dict(urllib.parse.parse_qsl(address.query))
        if address.path == "/api/v3/services":
            return self.reply({"services": ["shop"]})
        if address.path != "/api/v3/traces":
            return self.reply("404 page not found", 404)

        start, end = (round(datetime.fromisoformat(query[f"query.start_time_{edge}"]).timestamp()
                            * 10**6) for edge in ("min", "max"))
        names = self.search(query.get("query.service_name", "shop"),
                            query.get("query.operation_name"), start, end - 1,
                            int(query["query.num_traces"]))
        if not names:
            return self.reply({"error": {"httpCode": 404, "message": "No traces found"}}, 404)
        self.reply(as_otlp({name: self.server.traces[name] for name in names}))

    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        try:
            self.server.behave(self)
        except OSError:
            pass


class Mock(ThreadingHTTPServer):
    """Set `behave` to answer otherwise. It returns at most `cap` traces, and does not say so.
    `choose` picks them from the matching ones, which come oldest first."""

    def __init__(self, test, traces, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.traces, self.cap, self.requests = traces, 10**6, []
        self.behave = lambda handler: handler.reply(handler.find())
        self.choose = lambda names, count: names[-count:]
        self.is_over = threading.Event()
        self.address = f"http{'s' if certificate else ''}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        test.addCleanup(self.server_close)
        test.addCleanup(self.shutdown)
        test.addCleanup(self.is_over.set)

    def handle_error(self, request, client_address):
        pass
