"""Huge and hostile input, under a cap on memory and on processor time. The caps are far above what
linear work needs, and far below what quadratic work would."""

import gzip
import json
import marshal
import os
import resource
import signal
import struct
import subprocess
import threading
import unittest

from runner import PROGRAM, CommandTest
from test_recordings import PERF, jfr_chunk, sized
from wire import message, varint
from tools import require

MILLION = 10**6
SAMPLE_TYPE = 1, message((1, 1))
HAS_SANITIZER = b"san.so" in subprocess.check_output(["ldd", PROGRAM])
needs_cap = unittest.skipIf(HAS_SANITIZER, "a sanitizer needs all of the address space")


def make_trace(service, operations):
    return json.dumps({
        "traceID": "t", "processes": {"p": {"serviceName": service}},
        "spans": [{"spanID": str(i), "operationName": operation, "processID": "p", "startTime": i,
                   "duration": 1 if i else 99999,
                   "references": [{"refType": "CHILD_OF", "spanID": "0"}] if i else []}
                  for i, operation in enumerate(operations)]})


class CappedTest(CommandTest):
    megabytes = 2000

    def set_caps(self):
        resource.setrlimit(resource.RLIMIT_CPU, (100, 100))
        if not HAS_SANITIZER:
            resource.setrlimit(resource.RLIMIT_AS, (self.megabytes << 20,) * 2)

    def call(self, command, *arguments, stdin=None):
        return subprocess.run(
            [PROGRAM, command, "--jobs=2", *arguments], cwd=self.folder, stdin=stdin,
            capture_output=True, encoding="utf-8", env=self.environment(), preexec_fn=self.set_caps)

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def repeat(self, word):
        """An endless pipe."""
        writer = subprocess.Popen(["sh", "-c", word], stdout=subprocess.PIPE)
        self.addCleanup(writer.wait)
        self.addCleanup(writer.stdout.close)
        return writer.stdout


class Past(CappedTest):
    def test_a_line_without_end(self):
        self.assert_fails(1, "longer than 256 MB", "fold", "--format=folded", "-",
                          stdin=self.repeat("tr '\\0' a </dev/zero"))

    @needs_cap
    def test_more_than_memory(self):
        self.megabytes = 900
        self.assert_fails(1, "too large for this machine’s memory", "fold", "-",
                          stdin=self.repeat("yes 'a;b 1'"))

    @needs_cap
    def test_following_says_that_it_has_ended(self):
        self.megabytes = 900
        self.assert_fails(1, "following has ended", "fold", "--follow", "-",
                          stdin=self.repeat("yes 'a;b 1'"))

    @needs_cap
    def test_a_json_element_whose_tree_is_more_than_memory(self):
        zeros = "[%s0]" % ("0," * 40 * MILLION)
        for frame in ('{"traceID":"t","spans":[{"spanID":"1","tags":%s}]}',
                      '{"traceEvents":[{"ph":"X","ts":0,"dur":1,"args":%s}]}',
                      '{"resourceSpans":[{"scopeSpans":[{"spans":[{"events":%s}]}]}]}'):
            self.assert_fails(1, "too large for this machine’s memory", "fold",
                              self.write("in", frame % zeros))

    @needs_cap
    def test_what_is_the_square_of_its_input(self):
        self.megabytes = 900
        self.write("in", json.dumps([{"ph": "X", "name": f"f{i}", "ts": i, "dur": 2 * (100000 - i)}
                                     for i in range(100000)]))
        self.assert_fails(1, "--invert: too large for this machine", "top", "--invert", "in")
        for call in ["fold"], ["export", "-o", "out.pprof"], ["export", "-o", "out.speedscope"]:
            self.assert_fails(1, "more than 2 billion frames", *call, "in")
        self.output("export", "-o", "out.svg", "in")

    @needs_cap
    def test_a_name_that_is_part_of_many(self):
        self.megabytes = 500
        self.write("in", make_trace("s" * MILLION, map(str, range(2000))))
        self.assert_fails(1, "in: too large for this machine’s memory", "top", "in")

    @needs_cap
    def test_memory_that_runs_out_unforeseen(self):
        self.megabytes = 500
        samples = [(2, message((2, 1), (3, message((1, 1), (2, 2))), (3, message((1, 3), (3, i)))))
                   for i in range(1, 1000)]
        self.write("in", message(SAMPLE_TYPE, *samples, (6, b""), (6, b"thread"),
                                 (6, b"t" * MILLION), (6, b"tid")))
        self.assert_fails(1, "cli: too large for this machine", "top", "--group=thread", "in")

    def test_a_long_name_that_other_profilers_use_often(self):
        name, numbers = "n" * MILLION, range(1, 20000)
        for content in [
            f"events: Ir\nfl=(1) {name}\n" + "".join(f"fl=(1)\nfn=f{i}\n1 1\n" for i in numbers),
            f"v 10400 3\nX a\ns {MILLION:x} {name}\n" + "".join(
                f"i {i:x} 1 1\nt {i:x} 0\n" for i in numbers),
            marshal.dumps({(name, i, "f"): (1, 1, 1.0, 1.0, {}) for i in numbers}),
        ]:
            self.assert_fails(1, "add up to more than 2 GB", "top", self.write("in", content))

    def test_a_long_name_that_is_used_often(self):
        name, count = "n" * MILLION, 20000
        samples = [(2, message((2, 1), (3, message((1, 1), (2, 2)))))] * count
        records = [(4, message((1, 8), (3, name.encode()))), *[(1, message((2, 8)))] * count]
        events = [{"ph": "X", "name": "f", "ts": 0, "dur": 1, "tid": i} for i in range(count)]
        for content in [
            make_trace(name, ["get"] * count),
            json.dumps([{"ph": "M", "name": "process_name", "args": {"name": name}}, *events]),
            message(SAMPLE_TYPE, *samples, (6, b""), (6, b"thread"), (6, name.encode())),
            b"SIMPLEPERF\1\0" + b"".join(sized(message(record)) for record in records) + bytes(4),
            jfr_chunk(name.encode(), count),
        ]:
            self.assert_fails(1, "add up to more than 2 GB", "top", self.write("in", content))

    @needs_cap
    def test_a_location_of_many_inlined_calls(self):
        self.megabytes = 500
        line = 4, message((1, 1))
        samples = [(2, message((1, b"\1" * 900 + varint(2 + i)), (2, 1))) for i in range(200)]
        roots = [(4, message((1, 2 + i), (4, message((1, 1), (2, 1 + i))))) for i in range(200)]
        self.write("in", message(SAMPLE_TYPE, *samples, *roots,
                                 (4, message((1, 1), *[line] * 1000)),
                                 (5, message((1, 1), (2, 1))), (6, b""), (6, b"f")))
        self.assert_fails(1, "in: too large for this machine’s memory", "top", "in")

    @needs_cap
    def test_tables_that_are_more_than_memory(self):
        self.megabytes = 500
        self.write("in", message(SAMPLE_TYPE) + message((6, b"")) * 20 * MILLION)
        self.assert_fails(1, "in: too large for this machine’s memory", "top", "in")

    def test_a_large_constant_that_is_used_often(self):
        self.write("in", jfr_chunk(n_methods=100000, n_flags=MILLION))
        self.assertIn("parts of the file are damaged", self.call("top", "in").stderr)

    def test_a_bomb(self):
        bomb = gzip.compress(gzip.compress((b"a" * 999 + b" 1\n") * 10000) * 5000)
        self.assert_fails(1, "more than 500 times its size", "fold", self.write("bomb", bomb))

    def test_sums_that_overflow(self):
        self.assert_fails(1, "add up to more than", "fold",
                          self.write("in", "a 5000000000000000000\n" * 2))

    def test_json_nesting(self):
        deep = '{"traceEvents":[{"ph":"X","ts":0,"dur":1,"args":%s}]}' % (
            "[" * MILLION + "]" * MILLION)
        self.assert_fails(1, "skipped 1 entry", "fold", self.write("in", deep))

    def test_counts_larger_than_the_file(self):
        for offset in range(16, 72, 8):
            lying = PERF[:offset] + struct.pack("<Q", 2**62) + PERF[offset + 8:]
            self.assertIn(self.call("fold", self.write("in", lying)).returncode, (0, 1))

    def test_a_pathological_pattern(self):
        self.write("in", "".join(f"{'a' * 40}!{number} 1\n" for number in range(5000)))
        self.assert_fails(1, "--hide", "fold", "--hide", "^(a|aa)+(a*)*$", "in")


class Below(CappedTest):
    def total(self, name, *options):
        return self.json("top", "--limit=1", *options, name)["total"]

    def test_a_million_frames_of_depth(self):
        self.write("in", ";".join(f"f{depth % 1000}" for depth in range(MILLION)) + " 3\n")
        self.assertEqual(self.total("in", "--invert", "--collapse-recursion", "--hide=f1$"), 3)
        self.assertEqual(self.output("fold", "in").count(";"), MILLION - 1)

    def test_a_long_metric_is_not_repeated_in_every_row(self):
        self.write("in", f"app 7 1.0: 5 a{'é' * 1000}:\n\t1 main (app)\n\n")
        self.assertIn(f"5 a{'é' * 39}…  100%", self.output("top", "in"))

    def test_a_million_children(self):
        self.write("in", "".join(f"main;f{number} 1\n" for number in range(MILLION)))
        self.assertEqual(self.total("in", "--min-percent=1"), MILLION)
        self.output("export", "-o", "out.svg", "in")

    def test_calls_that_each_claim_more_than_the_total(self):
        self.megabytes = 900
        self.write("in", "events: Ir\n" + "".join(
            f"fn=f{caller}\n1 {MILLION}\n" + "".join(
                f"cfn=f{callee}\ncalls=1 1\n1 {MILLION**2}\n" for callee in range(caller + 1, 200))
            for caller in range(200)))
        self.assertEqual(self.total("in"), 200 * MILLION)

    def test_a_million_spans(self):
        span = ('{"spanID":"%d","operationName":"o","startTime":%d,"duration":%d,'
                '"references":[{"refType":"CHILD_OF","spanID":"%d"}]}')
        half = MILLION // 2
        wide = (span % (i, i, 1, 0) for i in range(1, half))
        deep = (span % (half + i, half + i, MILLION - 2 * i, (half + i - 1) * (i > 0))
                for i in range(half))
        root = json.dumps({"spanID": "0", "startTime": 0, "duration": 2 * MILLION})
        self.write("in", '{"traceID":"t","spans":[%s]}' % ",".join([root, *wide, *deep]))
        self.assertEqual(self.total("in"), 2 * MILLION)


class Surroundings(CommandTest):
    def test_a_folder_with_loops_pipes_and_devices(self):
        self.write("in/deep/a", "a;b 1\n")
        (self.folder / "in/deep/loop").symlink_to("..")
        (self.folder / "in/self").symlink_to("self")
        (self.folder / "in/zero").symlink_to("/dev/zero")
        os.mkfifo(self.folder / "in/pipe")
        result = self.call("fold", "in")
        self.assertEqual(result.stdout, "a;b 1\n")
        self.assertIn("skipped 3 files", result.stderr)

    def test_an_unreadable_file_is_named(self):
        self.write("in/a", "a;b 1\n")
        (self.folder / self.write("in/b", "a;b 2\n")).chmod(0)
        humble = ["setpriv", "--bounding-set=-all"] if os.getuid() == 0 else []
        require(*humble[:1])
        result = subprocess.run([*humble, PROGRAM, "fold", "in"], cwd=self.folder, text=True,
                                capture_output=True, env=self.environment())
        self.assertEqual(result.stdout, "a;b 1\n")
        self.assertIn("in/b: Permission denied", result.stderr)

    def test_any_file_name(self):
        name = os.fsdecode(b"-\xff <b>\n&%s.txt")
        self.write(name, "a;b 1\n")
        self.assertIn("&#60;b&#62;", self.output("export", "--to=svg", "-o", "-", "--", name))

    def test_a_closed_pipe_ends_it_quietly(self):
        self.write("in", "".join(f"main;f{number} 1\n" for number in range(50000)))
        process = self.start("fold", "in")
        process.stdout.close()
        self.assertEqual((process.stderr.read(), process.wait()), ("", -signal.SIGPIPE))

    def test_a_file_that_changes_while_it_is_read(self):
        content, is_done = "main;work 1\n" * MILLION, threading.Event()

        def keep_rewriting():
            while not is_done.is_set():
                self.write("in", content)
        self.write("in", content)
        writer = threading.Thread(target=keep_rewriting)
        writer.start()
        self.addCleanup(writer.join)
        self.addCleanup(is_done.set)
        for _ in range(8):
            result = self.call("fold", "in")
            self.assertIn(result.returncode, (0, 1), result.stderr)
            self.assertRegex(result.stdout, r"^(main;work \d+\n)?$")
