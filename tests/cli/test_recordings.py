"""Binary recordings that are written here byte by byte, so they need no recorder."""

import random
import struct

from runner import CommandTest
from wire import message, varint

USER = 2**64 - 512


def sized(content):
    return struct.pack("<I", len(content)) + content


def record(kind, body, misc=2):
    body += bytes(-len(body) % 8)
    return struct.pack("<IHH", kind, misc, len(body) + 8) + body


def change(kind, body, time, misc=2):
    return record(kind, body + bytes(8 - len(body) % 8) + struct.pack("<IIQ", 0, 0, time), misc)


def rename(thread, name, time):
    return change(3, struct.pack("<II", thread, thread) + name, time)


def mapping(process, start, path, time):
    return change(1, struct.pack("<IIQQQ", process, process, start, 0x1000, 0) + path, time)


def sample(thread, time, *chain):
    return record(9, struct.pack(f"<QIIQQQ{len(chain) + 1}Q", chain[0], thread, thread, time, 10,
                                 len(chain) + 1, USER, *chain))


def perf_data(records, features=None, fields=0x127, branch_type=0):
    """cpu-clock, by default with address, thread, time, period and call chain."""
    attr = struct.pack("<IIQQQQQ24xQ16x", 1, 80, 0, 1, fields, 0, 1 << 18, branch_type)
    data, features = b"".join(records), features or {}
    offset, table = 200 + len(data) + 16 * len(features), b""
    for content in features.values():
        table += struct.pack("<QQ", offset, len(content))
        offset += len(content)
    bits = sum(1 << number for number in features).to_bytes(32, "little")
    return (b"PERFILE2" + struct.pack("<8Q", 104, 96, 104, 96, 200, len(data), 0, 0) + bits + attr
            + data + table + b"".join(features.values()))


PERF = perf_data([
    sample(7, 30, 0x1010, 0x1100), rename(7, b"late", 25), sample(7, 20, 0x1010), record(68, b""),
    rename(7, b"early", 1), mapping(7, 0x1000, b"//anon", 2), record(68, b""),
    change(7, struct.pack("<IIIIQ", 8, 7, 8, 7, 40), 40), sample(8, 50, 0x1100, 0x9000),
    change(2, struct.pack("<QQ", 0, 3), 60)], {3: sized(b"box\0")})


def table(path, kind, *names):
    symbols = [(4, message((1, 0x10 * (i + 1)), (2, 0x10), (3, name)))
               for i, name in enumerate(names)]
    return sized(message((1, path), (2, kind), *symbols))


ANDROID = perf_data([
    rename(7, b"app", 0), mapping(7, 0x1000, b"/a/base.apk", 0),
    mapping(7, 0x2000, b"/s/libart.so", 0), mapping(7, 0x3000, b"/a/libgame.so", 0),
    sample(7, 1, 0x3010, 0x1020, 0x2010, 0x1010), sample(7, 2, 0x2010, 0x3500),
], {129: b"product_props\0Acme:Phone\0",
    132: table(b"/a/base.apk", 3, b"a.B.run", b"a.B.draw") + table(b"/s/libart.so", 2, b"Execute")
    + table(b"/a/libgame.so", 2, b"_Z4tickib")})

TRACE = b"SIMPLEPERF\1\0" + b"".join(sized(message(field)) for field in [
    (5, message((1, b"cpu-clock:u"), (1, b"sched:sched_switch"), (2, b"com.game"), (6, 1))),
    (6, message((1, 1), (2, 900), (3, 8))),
    (1, message((1, 100), (2, 8), (3, message((1, 5), (3, -1))), (3, message((1, 4))), (4, 7))),
    (1, message((1, 200), (2, 8), (3, message((1, 6), (3, 1))), (4, 1), (5, 1))),
    (3, message((2, b"/a/libgame.so"), (3, b"main"), (3, b"wait"))),
    (4, message((1, 8), (2, 7), (3, b"Render"))), (4, message((1, 7), (2, 7), (3, b"game"))),
]) + bytes(4)

# Each is a name and its fields; * marks a reference to a constant, and [] a list.
JFR_TYPES = {
    "long": "", "boolean": "", "java.lang.String": "",
    "Symbol": "string java.lang.String", "Class": "flags []long, name *Symbol",
    "Method": "name *Symbol, type *Class", "Frame": "lineNumber long, method *Method",
    "Trace": "truncated boolean, frames []Frame",
    "Thread": "osThreadId long, javaName java.lang.String, virtual boolean",
    "jdk.ExecutionSample": "startTime long, stackTrace *Trace, sampledThread *Thread",
    "jdk.JavaMonitorEnter": "startTime long, duration long, eventThread *Thread, stackTrace *Trace",
    "jdk.NativeMethodSample": "startTime long, stackTrace *Trace, sampledThread *Thread",
    "profiler.Malloc": "startTime long, eventThread *Thread, stackTrace *Trace, size long",
    "jdk.GCPhasePause": "startTime long, duration long",
    "shop.Request": "startTime long, duration long, eventThread *Thread, size long",
    "shop.Query": "startTime long, duration long, eventThread *Thread, stackTrace *Trace",
}


def numbers(*values):
    return b"".join(map(varint, values))


def jfr_chunk(class_name=b"a/B", n_methods=2, n_flags=0, leaf=b"sort", more_events=()):
    """Stack 1 ends in `leaf`, and thread 2 is virtual. An event is its type and its numbers."""
    ids = {name: index + 2 for index, name in enumerate(JFR_TYPES)}
    strings = {}

    def string(text):
        return b"\3" + varint(len(text)) + text

    def element(tag, attributes, children=()):
        texts = [tag, *(str(text) for pair in attributes.items() for text in pair)]
        first, *rest = [strings.setdefault(text, len(strings)) for text in texts]
        return numbers(first, len(attributes), *rest, len(children)) + b"".join(children)

    def field(name, kind):
        return element("field", {"name": name, "class": ids[kind.lstrip("*[]")],
                                 "constantPool": str(kind[0] == "*").lower(),
                                 "dimension": int(kind[0] == "[")})

    def event(kind, body):
        size = len(body) + 5
        return bytes([*(size >> bits & 127 | 128 for bits in (0, 7, 14)), size >> 21, kind]) + body

    def pool(name, *values):
        return numbers(ids[name], len(values)) + b"".join(
            varint(key + 1) + value for key, value in enumerate(values))

    root = element("root", {}, [element("metadata", {}, [
        element("class", {"name": name, "id": ids[name]},
                [field(*text.split()) for text in fields.split(",") if text])
        for name, fields in JFR_TYPES.items()])])
    surrogates = "w\ud83d\udd25".encode("utf-8", "surrogatepass")
    sorts = b"".join(numbers(12, method + 1) for method in range(1, n_methods))
    events = b"".join([
        event(0, numbers(0, 0, 0, len(strings)) + b"".join(string(s.encode()) for s in strings)
              + root),
        event(1, numbers(0, 0, 0, 0, 5)
              + pool("Symbol", *map(string, [class_name, b"run", leaf]))
              + pool("Class", numbers(n_flags) + bytes(n_flags) + numbers(1))
              + pool("Method", numbers(2, 1), *[numbers(3, 1)] * (n_methods - 1))
              + pool("Trace", numbers(0, n_methods) + sorts + numbers(5, 1), numbers(1, 1, 6, 1))
              + pool("Thread", numbers(9) + string(surrogates) + b"\0",
                     numbers(31) + string(b"") + b"\1")),
        *(event(ids[name], numbers(*values)) for name, *values in more_events),
        event(ids["jdk.JavaMonitorEnter"], numbers(5, 3, 1, 1)),
        *(event(ids["jdk.ExecutionSample"], numbers(10, trace, 1)) for trace in (1, 1, 2, 0))])
    return b"FLR\0" + struct.pack(">HH7qI", 2, 1, 68 + len(events), 0, 0, 0, 0, 0, 1000, 0) + events


class Recordings(CommandTest):
    def read(self, content, *options):
        (self.folder / "in").write_bytes(content)
        return self.call("fold", *options, "in")

    def lines(self, content, *options):
        return sorted(self.read(content, *options).stdout.splitlines())

    def test_perf_records_are_replayed_in_order_of_time(self):
        self.write("symbols/perf-7.map", "1000 20 La/B;::run->La/B;::get\n0x1100 8 main loop\n")
        options = "--symbols", "symbols", "--group", "thread", "--metric", "samples"
        self.assertEqual(self.lines(PERF, *options), [
            "early (7);La/B:::run;La/B:::get 1", "late (7);main loop;La/B:::run;La/B:::get 1",
            "late (8);[unknown];main loop 1"])
        self.assertIn("lost 3 samples", self.read(PERF).stderr)
        self.assertEqual(self.json("info", "in")["facts"], {"device": "box", "events": "cpu-clock"})

    def test_big_endian_is_refused(self):
        self.assertIn("big-endian", self.read(b"2ELIFREP" + PERF[8:]).stderr)

    def test_android_hides_the_runtime_beside_java(self):
        expected = ["[libgame.so];Execute 10", "a.B.run;a.B.draw;tick(int, bool) 10"]
        self.assertEqual(self.lines(ANDROID), expected)
        self.assertEqual(self.lines(ANDROID, "--format", "simpleperf"), expected)
        info = self.json("info", "in")
        self.assertEqual((info["format"], info["facts"]["device"]), ("simpleperf", "Acme:Phone"))

    def test_android_trace(self):
        self.assertEqual(self.lines(TRACE, "--group", "process"), ["game;main;[libgame.so] 7"])
        self.assertEqual(self.lines(TRACE, "--metric", "off-cpu"), ["wait 700"])

    def test_flight_recording(self):
        content = jfr_chunk() * 2
        self.assertEqual(self.lines(content, "--group", "thread"), [
            "w🔥 (9);[truncated];a.B.run 2", "w🔥 (9);[unknown] 2", "w🔥 (9);a.B.run;a.B.sort 4"])
        self.assertEqual(self.lines(content, "--metric", "lock"), ["a.B.run;a.B.sort 6000000"])

    def test_flight_recording_of_waits_and_native_memory(self):
        content = jfr_chunk(b"sun/nio/ch/Net", leaf=b"accept", more_events=[
            ("jdk.NativeMethodSample", 10, 1, 2), ("jdk.NativeMethodSample", 15, 2, 2),
            ("profiler.Malloc", 10, 2, 2, 4096)])
        waiting = "sun.nio.ch.Net.run;sun.nio.ch.Net.accept"
        running = "[truncated];sun.nio.ch.Net.run"
        virtual = "--thread", "VirtualThread"
        self.assertEqual(self.lines(content, *virtual), [f"{running} 1"])
        self.assertEqual(self.lines(content, *virtual, "--metric", "wall"),
                         [f"{running} 5000000", f"{waiting} 20000000"])
        self.assertEqual(self.lines(content, "--metric", "nativemem"), [f"{running} 4096"])

    def test_events_of_a_jvm_are_calls_that_the_collector_stops(self):
        content = jfr_chunk(more_events=[
            ("shop.Request", 100, 50, 2, 7), ("shop.Query", 105, 10, 2, 1),
            ("jdk.GCPhasePause", 120, 25), ("shop.Request", 200, 1, 2, 8)])
        self.assertEqual(self.lines(content, "--unit", "span:shop.Request", "--where", "size=7"), [
            "a.B.run;a.B.sort;[running] 10000000",
            "shop.Request;[collector pause];[waiting] 25000000", "shop.Request;[running] 15000000"])
        self.assertEqual(self.lines(content, "--unit", "span:shop.Query", "--where", "size=7"),
                         ["a.B.run;a.B.sort;[running] 10000000"])

    def test_a_cut_is_never_silent(self):
        for content in PERF, ANDROID, TRACE, jfr_chunk():
            for length in [*range(14, len(content), 61), len(content) - 1]:
                result = self.read(content[:length])
                self.assertIn(result.returncode, (0, 1), result.stderr)
                self.assertRegex(result.stderr, "cut off|no samples", (content[:4], length))

    def test_damage_gives_a_profile_or_an_error(self):
        generator = random.Random(7)
        for index in range(400):
            content = bytearray((PERF, ANDROID, TRACE, jfr_chunk())[index % 4])
            for _ in range(3):
                content[generator.randrange(12, len(content))] = generator.choice((0, 1, 9, 255))
            (self.folder / str(index)).write_bytes(content)
        result = self.call("info", ".")
        self.assertIn(result.returncode, (0, 1), result.stderr)
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        self.assertIn("damaged", result.stderr)
