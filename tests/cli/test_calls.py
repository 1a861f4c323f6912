"""Timed calls: how they are recorded, read and diagnosed."""

import os
import shlex
import signal
import subprocess
from pathlib import Path

import targets
from recorder import PROGRAMS, build_probed, perf
from runner import PROGRAM, wait_until
from scheduling import MILLISECOND, WaitsTest, enter, head, leave, probe, run, sample, wake
from tools import require

CALLS = "--unit", "span:serve"
TOP, DEEPER = 0x7000, 0x6000


def call(thread, start, end, *between):
    return probe(thread, start, "call", TOP) + "".join(between) + probe(thread, end, "return", TOP)


def wait(thread, start, end, stack, waker=None):
    return (leave(thread, start, stack) + (wake(3, end, thread, waker) if waker else "")
            + enter(thread, end))


class CallsTest(WaitsTest):
    def measure(self, *arguments):
        """How many calls there are, and the milliseconds of the longest."""
        units = self.json("info", *arguments)["units"]
        return units["count"], units["percentiles"]["P100"] / MILLISECOND

    def find(self, *arguments):
        return self.json("diagnose", *arguments)["findings"][0]


class Text(CallsTest):
    def test_the_stacks_of_a_call_add_up_to_its_duration(self):
        path = self.read(enter(1, 0), run(1, 1, "main;accept"),
                         call(1, 2, 9, run(1, 3, "main;serve;parse"),
                              wait(1, 4, 8, "main;serve;read")),
                         call(1, 10, 11), run(1, 12, "main;accept"))
        self.assertEqual(self.fold("--strict", *CALLS, path), {
            "main;serve;parse": 3, "main;serve;read;[waiting]": 4, "main;serve;[running]": 1})
        self.assertEqual(self.fold(*CALLS, "--percentile", "P50", path),
                         {"main;serve;[running]": 1})
        self.assertEqual(self.measure(*CALLS, "--metric", "off-cpu", path), (2, 7))

    def test_callers_are_not_guessed_among_several(self):
        path = self.read(enter(1, 0), call(1, 0, 2, run(1, 1, "a;serve")),
                         call(1, 3, 5, run(1, 4, "b;serve")),
                         call(1, 6, 7))
        self.assertEqual(self.fold(*CALLS, "--only", "#3", path), {"serve;[running]": 1})

    def test_only_the_outermost_of_recursive_calls_counts(self):
        path = self.read(call(1, 0, 9, probe(1, 1, "call", DEEPER), probe(1, 2, "return", DEEPER)))
        self.assertEqual(self.measure("--strict", *CALLS, path), (1, 9))

    def test_a_call_without_a_return_invents_no_time(self):
        path = self.read(probe(1, 0, "return", TOP), probe(1, 1, "call", TOP),
                         call(1, 50, 52, probe(1, 51, "call", DEEPER)),
                         call(1, 60, 90, head(2, 70) + "PERF_RECORD_LOST lost 2\n"),
                         probe(1, 99, "call", TOP))
        self.assertEqual(self.measure(*CALLS, path), (1, 2))
        self.assertIn("left out 4 calls without a return", self.call("fold", *CALLS, path).stderr)

    def test_a_goroutine_may_change_its_stack_and_its_thread(self):
        path = self.read(enter(1, 0), probe(1, 0, "call", 0x700, 0xa0, 0x800),
                         probe(1, 1, "call", 0x300, 0xb0, 0x400),
                         run(1, 2, "other;serve;parse"), probe(1, 3, "return", 0x300, 0xb0, 0x400),
                         probe(2, 10, "return", 0x8f00, 0xa0, 0x9000))
        self.assertEqual(self.fold("--strict", *CALLS, path),
                         {"other;serve;[not followed]": 10, "other;serve;parse": 2})

    def test_text_without_its_switches_is_not_taken_for_whole(self):
        path = self.read(call(1, 0, 9, sample(1, 1, "1 context-switches:", "serve;read")))
        self.assert_fails(1, "--show-switch-events", "fold", "--strict", *CALLS, path)

    def write_server(self, get_stall):
        lines = [enter(1, 0), run(1, 0.1, "main")]
        for number in range(600):
            start = 50 * number + 5
            end = start + 1 + number % 7 / 100
            stall = get_stall(number, start)
            lines.append(call(1, start, end + (30 if stall else 0),
                              run(1, start + 0.5, "main;serve;parse"), stall))
        return self.read(*lines)

    def test_the_holder_of_a_mutex_is_named(self):
        path = self.write_server(lambda number, start: "" if number % 100 != 37 else wait(
            1, start + 1, start + 31, "main;serve;lookup;__libc_pthread_mutex_lock",
            "clean;compact;__libc_pthread_mutex_unlock"))
        finding = self.find(path)
        self.assertEqual(finding["summary"],
                         "first: serve waits 30 ms in lookup "
                         "for a mutex that holder holds in compact")
        self.assertEqual((finding["slow"], finding["stack"][-3:], finding["waker"]["stack"][:2]),
                         (6, ["lookup", "__libc_pthread_mutex_lock", "[waiting]"],
                          ["clean", "compact"]))
        self.assertEqual(self.json("explain", *finding["options"], path)["other"]["units"], 6)
        self.assertGreater(self.measure(*CALLS, "--only", finding["examples"][0], path)[1], 31)
        self.assertIn("holder holds in compact",
                      self.output("export", "--to", "html", "-o", "-", path))

    def test_two_causes_in_one_function_are_both_named(self):
        def get_stall(number, start):
            if number % 100 == 11:
                return wait(1, start + 1, start + 31, "main;serve;load;__libc_read")
            return run(1, start + 30.9, "main;serve;render;copy") if number % 100 == 77 else ""

        causes = self.find(self.write_server(get_stall))["code"]
        self.assertEqual({(cause["state"], cause["function"]) for cause in causes},
                         {("waiting", "load"), ("running", "render")})

    def test_the_time_of_a_finding_counts_as_that_of_its_calls(self):
        path = self.write_server(lambda number, start: "" if number % 100 != 37 else wait(
            1, start + 1, start + 31, "main;serve;load"))
        finding = self.find("--time", "10-25", path)
        self.assertEqual(finding["slow"], 3)
        self.assertIn("10-25", finding["options"])

    def test_long_stalls_do_not_drown_in_the_cost_of_sampling(self):
        def get_length(number):
            if number % 500 == 7:
                return 15
            return 0.03 if number % 19 == 3 else 0.004 + number % 3 / 5000

        path = self.read(*(call(1, 20 * number, 20 * number + get_length(number))
                           for number in range(4000)))
        self.assertEqual([finding["slow"] for finding in self.json("diagnose", path)["findings"]],
                         [8])

    def test_even_calls_are_ordinary(self):
        diagnosis = self.json("diagnose", self.write_server(lambda number, start: ""))
        self.assertEqual(diagnosis["verdict"], "ordinary")


def list_probes():
    return Path("/sys/kernel/tracing/uprobe_events").read_text()


class Recorded(CallsTest):
    def environment(self, more=None):
        return super().environment({"HOME": str(self.folder), **(more or {})})

    def record(self, function, program):
        return self.output("record", "--calls", function, "-o", "out", "--", program)

    def test_the_holder_of_a_lock_is_found(self):
        self.record("handle_request", build_probed(self.folder, "convoy.c"))
        finding = self.find("out")
        self.assertRegex(finding["summary"], "^convoy: handle_request waits .* ms in lookup "
                         "for a mutex that janitor holds in compact$")
        self.assertIn("compact", finding["waker"]["stack"])

        text = perf(self.folder, "script", "--no-inline", "--ns", "--show-switch-events",
                    "--show-lost-events", "-i", "out", check=True).stdout
        (self.folder / "text").write_bytes(text)
        calls = "--unit", "span:handle_request"
        self.assertEqual(self.measure(*calls, "text"), self.measure(*calls, "out"))

    def test_a_rare_read_is_found(self):
        self.record("handle_request", build_probed(self.folder, "reader.c"))
        self.assertRegex(self.find("out")["summary"], "waits .* ms in load_record for a read")

    def test_exceptions_recursion_and_tail_calls(self):
        program = build_probed(self.folder, "thrower.cpp", "-O2")
        for function, count in ("shop::parse", 90), ("shop::descend", 100), ("shop::forward", 100):
            self.assertIn("caught 10", self.record(function, program))
            units = self.json("info", "--unit", f"span:{function}", "out")["units"]
            self.assertEqual(units["count"], count)
        self.assertGreater(units["percentiles"]["P50"], 2 * MILLISECOND)

    def test_go_survives_and_its_rare_function_is_found(self):
        self.assertIn("served 1200",
                      self.record("main.handle", build_probed(self.folder, "service.go")))
        self.assertEqual(self.measure("--unit", "span:main.handle", "out")[0], 1200)
        causes = [cause for finding in self.json("diagnose", "out")["findings"]
                  for cause in finding["code"]]
        self.assertTrue(any("main.renderInvoice" in cause["stack"] for cause in causes), causes)

    def test_no_probe_is_left_behind(self):
        target = targets.start(self, build_probed(self.folder, "thrower.cpp", "-O2"), "forever")
        for number in signal.SIGINT, signal.SIGKILL:
            recorder = self.start("record", "--calls", "shop::reply", "-o", "out", "--pid",
                                  target.pid)
            group = f"tailfire_{recorder.pid}_"
            wait_until(lambda: any(group in line for line in targets.list_processes("perf record")))
            self.assertIn(group, list_probes())
            os.killpg(recorder.pid, number)
            wait_until(lambda: group not in list_probes())
            self.assertIsNone(target.poll())

    def test_what_cannot_be_timed_is_refused(self):
        program = build_probed(self.folder, "reader.c")
        self.assert_fails(1, "have a function “absent”", "record", "--calls", "absent", "-o", "out",
                          "--", program)
        self.assertFalse((self.folder / "out").exists())

    def test_a_function_of_a_library(self):
        self.record("usleep", build_probed(self.folder, "thrower.cpp", "-O2"))
        self.assertEqual(self.measure("--unit", "span:usleep", "out")[0], 100)

    def test_without_privileges_the_command_is_given(self):
        drop = ["setpriv", "--reuid=65534", "--clear-groups"] if os.geteuid() == 0 else []
        require(*drop[:1])
        self.folder.chmod(0o777)
        arguments = ["record", "--calls", "a b", "-o", "out", "--duration", "1.5", "--", "sleep",
                     "$x"]
        with open(PROGRAM, "rb") as program:
            result = subprocess.run([*drop, f"/proc/self/fd/{program.fileno()}", *arguments],
                                    pass_fds=[program.fileno()], cwd=self.folder, text=True,
                                    capture_output=True,
                                    env=self.environment({"LSAN_OPTIONS": "detect_leaks=0"}))
        self.assertEqual(shlex.split(result.stderr.partition("sudo tailfire-cli ")[2]), arguments)


class Jvm(CallsTest):
    def test_a_contended_monitor_is_found(self):
        require("java", "jcmd")
        jvm = targets.start(self, "java", PROGRAMS / "Shop.java")
        self.output("record", "--waits", "--duration", "3", "-o", "out", "--jvm", jvm.pid)

        finding = self.find("out")
        self.assertEqual(finding["operation"], "shop.Request")
        self.assertIn(("Shop.lookup", "janitor", "Shop.compact"),
                      [(cause["function"], cause["waker"]["thread"], cause["waker"]["function"])
                       for cause in finding["code"] if cause["waker"]])

        calls = "--unit", "span:shop.Request"
        count = self.measure(*calls, "out")[0]
        fields = "--where", "size=-3", "--where", "price=2.5", "--where", "cached=false"
        self.assertEqual(self.measure(*calls, *fields, "out")[0], count)
        self.assertAlmostEqual(self.measure(*calls, "--where", "tenant=globex", "out")[0] / count,
                               0.25, places=1)
