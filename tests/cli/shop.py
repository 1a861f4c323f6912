"""A simulated shop that writes OTLP traces, with faults that a test can plant in it."""

import itertools
import json
import random

START = 1_700_000_000_000_000
SERVER, CLIENT = 2, 3


class Span:
    """Its steps run in turn. Each is microseconds, a span, or a list of spans at once."""

    def __init__(self, service, name, *steps, kind=1, fails=False, **attributes):
        self.service, self.name, self.steps = service, name, steps
        self.kind, self.fails, self.attributes = kind, fails, attributes

    def play(self, start, parent, ids):
        """Returns its end, and (service, span) for itself and all beneath it."""
        number, now, spans = f"{next(ids):016x}", start, []
        for step in self.steps:
            if isinstance(step, (int, float)):
                now += round(step)
                continue
            played = [child.play(now, number, ids)
                      for child in (step if isinstance(step, list) else [step])]
            now = max(end for end, _ in played)
            spans += [span for _, beneath in played for span in beneath]
        own = {"spanId": number, "parentSpanId": parent, "name": self.name, "kind": self.kind,
               "startTimeUnixNano": str(start * 1000), "endTimeUnixNano": str(now * 1000),
               "status": {"code": 2 if self.fails else 0}, "attributes": encode(self.attributes)}
        return now, [(self.service, own), *spans]


def encode(attributes):
    kinds = {bool: "boolValue", int: "intValue", float: "doubleValue", str: "stringValue"}
    return [{"key": key, "value": {kinds[type(value)]: value}} for key, value in attributes.items()]


def write_traces(path, requests):
    """Each request is its root span, or a pair of that and the pod of each service."""
    ids = itertools.count(1)
    with open(path, "w", encoding="utf-8") as output:
        for index, request in enumerate(requests):
            root, pods = request if isinstance(request, tuple) else (request, {})
            by_service = {}
            for service, span in root.play(START + index * 50_000, "", ids)[1]:
                by_service.setdefault(service, []).append({**span, "traceId": f"{index + 1:032x}"})
            resources = [{"resource": {"attributes": encode({"service.name": service,
                                                             "pod": pods.get(service, "only")})},
                          "scopeSpans": [{"spans": spans}]}
                         for service, spans in by_service.items()]
            output.write(json.dumps({"resourceSpans": resources}) + "\n")
    return path


class Shop:
    """A healthy one. A fault is a subclass that overrides one of its steps."""

    n_decoys = 4
    share_of_health_checks = 0.3

    def __init__(self, seed, spread=None):
        self.random = random.Random(seed)
        self.spread = spread or (lambda generator: generator.lognormvariate(0, 0.3))

    def takes(self, milliseconds):
        return 1000 * milliseconds * self.spread(self.random)

    def happens(self, chance):
        return self.random.random() < chance

    def query(self):
        return [Span("orders", "SELECT items", self.takes(4), kind=CLIENT)
                for _ in range(self.random.randint(1, 3))]

    def render(self):
        return self.takes(2)

    def travel(self, service):
        return self.takes(0.4)

    def price(self):
        return [self.call("orders", Span("prices", "GET /price", self.takes(5), kind=SERVER))]

    def call(self, caller, callee):
        return Span(caller, "GET", self.travel(callee.service), callee, self.travel(callee.service),
                    kind=CLIENT, fails=callee.fails)

    def describe(self):
        decoys = {f"decoy.{i}": self.random.randrange(1000) if i % 3 == 0
                  else f"v{self.random.randrange(2 + i)}" for i in range(self.n_decoys)}
        return {"tenant": self.tenant, "user": self.random.randbytes(6).hex(), **decoys}

    def serve(self):
        if self.happens(self.share_of_health_checks):
            return Span("gateway", "GET /health", self.takes(0.2), kind=SERVER)
        orders = Span("orders", "GET /orders", *self.query(), *self.price(), self.render(),
                      kind=SERVER)
        return Span("gateway", f"GET /users/{self.random.randrange(10 ** 6)}/orders",
                    self.takes(0.5), self.call("gateway", orders), kind=SERVER, **self.describe())

    def requests(self, count):
        for index in range(count):
            self.progress = index / count
            self.tenant = "big" if self.happens(0.06) else self.random.choice("abcde")
            self.pod = self.random.choice(["pod-a", "pod-b"])
            yield self.serve(), {"orders": self.pod}

    def write(self, path, count=1000):
        return write_traces(path, self.requests(count))
