"""Samples beneath the spans that they were taken in."""

import json
import subprocess

from recorder import build_program
from scheduling import WaitsTest, enter, leave, run, wake
from test_recordings import jfr_chunk
from wire import message

EPOCH = 1_760_000_000
OFFSET = "--clock-offset", EPOCH - 10
CLIENT = 3


def span(number, name, start, end, parent=None, trace=1, kind=1, service="shop", epoch=EPOCH,
         **attributes):
    """Times are in milliseconds. An underscore in a key stands for a dot."""
    def nanoseconds(time):
        return str(epoch * 10**9 + round(time * 10**6))

    def encode(pairs):
        return [{"key": key.replace("_", "."),
                 "value": {"intValue" if isinstance(value, int) else "stringValue": value}}
                for key, value in pairs.items()]

    content = {"traceId": f"{trace:032x}", "spanId": f"{number:016x}", "name": name, "kind": kind,
               "parentSpanId": f"{parent:016x}" if parent else "", "attributes": encode(attributes),
               "startTimeUnixNano": nanoseconds(start), "endTimeUnixNano": nanoseconds(end)}
    resource = {"attributes": encode({"service_name": service})}
    return json.dumps({"resourceSpans": [{"resource": resource,
                                          "scopeSpans": [{"spans": [content]}]}]}) + "\n"


def make_profile(*samples, kind=("cpu", "nanoseconds")):
    """A sample is its function, its milliseconds and its labels."""
    strings = {"": 0}

    def string(text):
        return strings.setdefault(text, len(strings))

    def label(key, value):
        return message((1, string(key)), (3, value) if isinstance(value, int)
                       else (2, string(value)))

    fields = [(1, message((1, string(kind[0])), (2, string(kind[1]))))]
    for number, (function, time, labels) in enumerate(samples, 1):
        fields += [(2, message((1, number), (2, time * 10**6),
                               *((3, label(*pair)) for pair in labels.items()))),
                   (4, message((1, number), (4, message((1, number))))),
                   (5, message((1, number), (2, string(function))))]
    return message(*fields, *((6, text.encode()) for text in strings))


def of(number):
    return {"span_id": f"{number:016x}"}


class JoinTest(WaitsTest):
    def store(self, spans, profile):
        (self.folder / "profile").write_bytes(profile if isinstance(profile, bytes)
                                              else "".join(profile).encode())
        return self.write("spans", "".join(spans)), "profile"

    def join(self, spans, profile, *options):
        """The milliseconds of each stack. Their sum is that of the spans alone."""
        stacks = self.fold("--join", *options, *self.store(spans, profile))
        self.assertAlmostEqual(stacks.total(), self.fold("spans").total(), places=9)
        return {stack.replace("[shop] ", ""): round(time * 1000, 6) for stack,
                time in stacks.items()}

    def report(self, *options):
        report = self.json("info", "--join", *options, "spans", "profile")["join"]
        return {fate: count for fate, count in {**report["placed"], **report["unplaced"]}.items()
                if count}


class ById(JoinTest):
    SPANS = span(1, "get", 0, 100), span(2, "render", 20, 60, parent=1)

    def test_samples_divide_the_own_time(self):
        profile = make_profile(("parse", 10, of(1)), ("draw", 60, of(2)), ("copy", 20, of(2)),
                               ("lost", 10, of(9)), ("collect", 10, {}))
        self.assertEqual(self.join(self.SPANS, profile),
                         {"get": 50, "get;parse": 10, "get;render;draw": 30, "get;render;copy": 10})
        self.assertEqual(self.report(), {"by_id": 3, "unknown_span": 1, "no_time": 1})
        self.assertIn("placed 3 of 5 samples",
                      self.call("fold", "--join", "spans", "profile").stderr)

    def test_each_spelling_of_an_id(self):
        large = 2**64 - 2**40
        for labels in ({"span id": large}, {"span id": str(large)}, {"profile_id": f"{large:X}"},
                       {"span id": 0, "local root span id": large}):
            with self.subTest(labels):
                self.assertEqual(self.join([span(large, "get", 0, 10)],
                                           make_profile(("parse", 10, labels))),
                                 {"get;parse": 10})

    def test_an_id_in_two_traces_takes_the_id_of_the_trace(self):
        spans = span(1, "get", 0, 10), span(1, "put", 0, 10, trace=2)
        profile = make_profile(("a", 5, of(1)), ("b", 10, {**of(1), "trace_id": f"{2:032x}"}))
        self.assertEqual(self.join(spans, profile), {"get": 10, "put;b": 10})
        self.assertEqual(self.report(), {"by_id": 1, "ambiguous": 1})

    def test_the_samples_of_a_local_root_are_its_descendants_too(self):
        spans = (span(1, "get", 0, 100, pyroscope_profile_id="1"),
                 span(2, "render", 10, 70, parent=1),
                 span(3, "query", 70, 90, parent=1, kind=CLIENT))
        self.assertEqual(self.join(spans, make_profile(("draw", 40, of(1)))), {
            "get": 10, "get;draw": 10, "get;render": 30, "get;render;draw": 30, "get;query": 20})

    def test_what_cannot_be_joined_is_a_warning(self):
        inputs = self.store(self.SPANS, make_profile(("a", 1, of(1)), kind=("space", "bytes")))
        self.assert_fails(1, "something else than time", "fold", "--strict", "--join", *inputs)
        self.assert_fails(1, "only one of them", "fold", "--strict", "--join", "spans")

    def test_a_go_service_has_a_rare_function(self):
        subprocess.run([build_program(self.folder, "service.go"), "spans", "profile"], check=True,
                       cwd=self.folder, capture_output=True)
        finding = self.json("diagnose", "spans", "profile")["findings"][0]
        self.assertIn("main.renderInvoice", finding["stack"])
        self.assertIn("--join", finding["options"])


class ByTime(JoinTest):
    STALL = (enter(1, 0), run(1, 10, "parse"), leave(1, 10, "lock"),
             wake(3, 50, 1, "compact;unlock"),
             enter(1, 50), run(1, 60, "draw"))

    def test_a_wait_is_cut_at_the_edges_of_spans(self):
        spans = span(1, "get", 5, 55, thread_id=1), span(2, "find", 20, 30, parent=1, thread_id=1)
        woken = "lock;[waiting];[woken by holder];compact;unlock"
        self.assertEqual(self.join(spans, self.STALL, *OFFSET, "--wakers"), {
            "get;parse": 5, f"get;{woken}": 30, f"get;find;{woken}": 10, "get;draw": 5})

    def test_the_wait_for_a_child_is_no_own_time(self):
        spans = span(1, "get", 0, 60, thread_id=1), span(2, "find", 10, 50, parent=1, thread_id=2)
        self.assertEqual(self.join(spans, self.STALL, *OFFSET),
                         {"get;parse": 10, "get;find": 40, "get;draw": 10})

    def test_without_wall_time_nothing_is_placed(self):
        self.assertEqual(self.join([span(1, "get", 0, 60, thread_id=1)], self.STALL), {"get": 60})
        self.assertIn("--clock-offset", self.call("fold", "--join", "spans", "profile").stderr)

    def test_a_thread_may_go_by_its_name(self):
        spans = span(1, "get", 0, 9, thread_id=77,
                     thread_name="second"), span(2, "put", 0, 9, trace=2, thread_id=78)
        self.assertEqual(self.join(spans, [run(1, 1, "a"), run(2, 1, "b"), run(2, 20, "c")],
                                   *OFFSET),
                         {"get": 8, "get;b": 1, "put": 9})
        self.assertEqual(self.report(*OFFSET), {"by_thread": 1, "outside": 1, "no_thread": 1})

    def test_a_lone_thread_serves_one_request_at_a_time(self):
        spans = span(1, "get", 0, 10), span(2, "put", 5, 20, trace=2)
        self.assertEqual(self.join(spans, [run(1, 1, "a"), run(1, 7, "b"), run(1, 12, "c")],
                                   *OFFSET),
                         {"get": 9, "get;a": 1, "put": 14, "put;c": 1})
        self.assertEqual(self.report(*OFFSET), {"by_time": 2, "ambiguous": 1})

    def test_two_services_with_one_id_for_their_threads(self):
        spans = span(1, "get", 0, 9, thread_id=1), span(2, "put", 20, 29, trace=2, service="b",
                                                        thread_id=1)
        self.join(spans, [run(1, 1, "a")], *OFFSET)
        self.assertEqual(self.report(*OFFSET), {"ambiguous": 1})

    def test_a_flight_recording_has_wall_time(self):
        self.assertEqual(self.join([span(1, "get", 5, 8, epoch=0, thread_id=9)], jfr_chunk()),
                         {"get;a.B.run;a.B.sort;[waiting]": 3})
