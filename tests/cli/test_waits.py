"""The metrics `wall` and `off-cpu`, and who ended each wait."""

import os
import subprocess

import targets
from recorder import build_program, perf, require_scheduler
from runner import PROGRAM
from scheduling import WaitsTest, enter, head, leave, run, sample, switch, wake
from tools import require

JAVA_CONVOY = """
public class Convoy {
  static synchronized void lookup() {}
  static synchronized void compact() throws Exception { Thread.sleep(50); }
  static void work() {
    while (true) { lookup(); java.util.concurrent.locks.LockSupport.parkNanos(3000000); }
  }
  public static void main(String[] arguments) throws Exception {
    for (int i = 0; i < 3; i++) new Thread(Convoy::work, "worker").start();
    Thread.currentThread().setName("janitor");
    System.out.println("ready");
    while (true) { compact(); Thread.sleep(50); }
  }
}
"""


class Text(WaitsTest):
    def test_running_waiting_and_runnable_add_up(self):
        path = self.read(enter(1, 0), run(1, 1, "main;parse"), leave(1, 2, "main;read"),
                         wake(2, 12, 1, "main;write"), enter(1, 15), run(1, 16, "main;print"),
                         leave(1, 18, "main;print", "preempt"), enter(1, 22))
        off_cpu = {"main;read;[waiting]": 10, "main;read;[runnable]": 3, "main;print;[runnable]": 4}
        self.assertEqual(self.fold("--strict", "--metric", "off-cpu", path), off_cpu)
        self.assertEqual(self.fold("--metric", "wall", path),
                         {**off_cpu, "main;parse": 1, "main;print": 4})
        self.assertEqual(self.fold(path), {"main;parse": 1, "main;print": 1})

    def test_a_range_of_time_cuts_a_wait(self):
        path = self.read(enter(1, 0), leave(1, 2, "main;read"), enter(1, 500), run(1, 501, "main"))
        self.assertEqual(self.fold("--metric", "off-cpu", "--time", "0.1-0.25", path),
                         {"main;read;[waiting]": 150})

    def test_the_time_of_samples_starts_at_the_first_of_them(self):
        path = self.read(leave(1, 0), enter(1, 500), run(1, 501, "early"), run(1, 700, "late"))
        self.assertEqual(self.fold("--time", "0-0.1", path), {"early": 1})

    def test_blame_passes_through_a_fellow_waiter(self):
        path = self.read(leave(1, 0, "get;lock"), leave(2, 1, "get;lock"),
                         wake(3, 30, 1, "compact;unlock"), enter(1, 30),
                         wake(1, 32, 2, "get;unlock"), enter(2, 32))
        self.assertEqual(self.fold("--metric", "off-cpu", "--wakers", "--thread", "second", path),
                         {"get;lock;[waiting];[woken by holder];compact;unlock": 29,
                          "get;lock;[waiting];[woken by first];get;unlock": 2})

    def test_a_holder_that_sleeps_keeps_the_blame(self):
        path = self.read(leave(3, 0, "compact;read"), leave(1, 1, "get;lock"),
                         wake(2, 20, 3, "bystander;asm_common_interrupt;wake"), enter(3, 20),
                         wake(3, 21, 1, "compact;unlock"), enter(1, 21))
        self.assertEqual(self.fold("--metric", "off-cpu", "--wakers", path),
                         {"get;lock;[waiting];[woken by holder];compact;unlock": 20,
                          "compact;read;[waiting];[woken by an interrupt]": 20})

    def test_nobody_is_blamed_for_what_may_be_an_interrupt(self):
        path = self.read(leave(1, 0, "sleep"), wake(2, 9, 1, "bystander;[unknown]"), enter(1, 9))
        self.assertEqual(self.fold("--metric", "off-cpu", "--wakers", path), {"sleep;[waiting]": 9})

    def test_other_metrics_get_no_warning_about_waits(self):
        path = self.read(leave(1, 0), enter(1, 5), run(1, 6, "main"), leave(1, 7))
        self.assertEqual(self.fold("--strict", path), {"main": 1})
        self.assert_fails(1, "have no stacks", "fold", "--strict", "--metric", "wall", path)

    def test_the_tracepoint_alone(self):
        path = self.read(switch(1, 0, "S", 2, "a;sleep"), switch(2, 5, "R+", 1, "b;work"),
                         sample(1, 7, "sched:sched_switch: a:b:1 [120] X ==> c:2 [120]", "a;exit"))
        self.assertEqual(self.fold("--strict", "--metric", "off-cpu", path),
                         {"a;sleep;[waiting]": 5, "b;work;[runnable]": 2})

    def test_switches_that_were_thinned_out_give_no_waits(self):
        path = self.read(switch(1, 0, "S", 2, "a;sleep"), switch(2, 5, "S", 1, "b;sleep"),
                         switch(1, 50, "S", 2, "a;sleep").replace(": sched:", ": 9 sched:"))
        self.assertEqual(self.fold("--metric", "off-cpu", path), {"a;sleep;[waiting]": 5})

    def test_a_switch_that_is_recorded_twice_counts_once(self):
        path = self.read(switch(1, 0, "S", 0, "a;sleep"), leave(1, 0.01), enter(1, 5.01))
        self.assertEqual(self.fold("--strict", "--metric", "off-cpu", path),
                         {"a;sleep;[waiting]": 5})

    def test_no_time_is_invented(self):
        path = self.read(leave(1, 0, "a;whole"), enter(1, 5), leave(1, 6, "a;unended"),
                         leave(1, 50, "a;across_a_loss"), head(2, 60) + "PERF_RECORD_LOST lost 9\n",
                         enter(1, 70), leave(1, 80, "a;last"), run(2, 99, "b"))
        self.assertEqual(self.fold("--metric", "off-cpu", path), {"a;whole;[waiting]": 5})
        warnings = self.call("fold", "--metric", "wall", path).stderr
        self.assertIn("the ends of 2 waits were not recorded", warnings)
        self.assertIn("1 wait outlasted the recording", warnings)

    def test_what_is_missing_is_named(self):
        path = self.read(enter(1, 0), leave(1, 1), enter(1, 9))
        self.assertEqual(self.fold(path), {"[running]": 1, "[waiting]": 8})
        warnings = self.call("fold", "--wakers", path).stderr
        self.assertIn("its waits have no stacks", warnings)
        self.assertIn("does not show who ended its waits", warnings)

    def test_the_most_unusual_slice_has_the_hiccup(self):
        def get_stack(time):
            return "main;flush;copy" if 730 <= time < 760 else "main;step;copy"

        path = self.read(*(run(1, time, get_stack(time)) for time in range(1950)))
        slowest = "--percentile", "P95-100", path
        self.assertEqual(self.fold(*slowest), {"main;step;copy": 100})
        self.assertEqual(self.fold("--rank", "unusual", *slowest),
                         {"main;step;copy": 70, "main;flush;copy": 30})
        self.assertIn("slices of time, not requests", self.output("explain", *slowest))
        self.assert_fails(1, "only slices", "fold", "--rank", "unusual", "--unit", "file", path)

    def test_a_stall_is_unusual(self):
        path = self.read(*(run(1, time, "main") for time in range(2000) if not 510 < time < 591))
        self.assertEqual(self.fold("--rank", "unusual", "--percentile", "P95-100", path),
                         {"main": 20})

    def test_a_wait_may_span_the_parts_of_a_large_file(self):
        filler = [run(2, 1 + step / 100, "main;" + "x" * 200) for step in range(40000)]
        path = self.read(leave(1, 0, "a;sleep"), *filler, enter(1, 500))
        self.assertEqual(self.fold("--jobs", "4", "--metric", "off-cpu", path),
                         {"a;sleep;[waiting]": 500})


class Recorded(WaitsTest):
    def setUp(self):
        super().setUp()
        require_scheduler(self.folder)
        self.program = build_program(self.folder, "convoy.c")

    def environment(self, more=None):
        return super().environment({"HOME": str(self.folder), **(more or {})})

    def assert_blames_the_janitor(self, path):
        stacks = self.fold("--metric", "off-cpu", "--wakers", "--thread", "worker", path)
        at_lock = {stack: time for stack, time in stacks.items()
                   if ";lookup;" in stack.split("[waiting]")[0] and "[waiting]" in stack}
        blamed = sum(time for stack, time in at_lock.items()
                     if ";compact;" in stack.partition("[woken by janitor]")[2])
        self.assertGreater(blamed, 0.5 * sum(at_lock.values()), stacks)

    def test_the_holder_of_a_lock_is_found(self):
        self.output("record", "--waits", "-o", "out", "--", self.program)
        self.assert_blames_the_janitor("out")

        text = perf(self.folder, "script", "--no-inline", "--ns", "--show-switch-events",
                    "--show-lost-events", "-i", "out", check=True).stdout
        (self.folder / "text").write_bytes(text)
        self.assert_blames_the_janitor("text")
        for metric in "wall", "off-cpu":
            binary, printed = (self.fold("--metric", metric, path) for path in ("out", "text"))
            self.assertAlmostEqual(binary.total(), printed.total(), places=3)

    def test_a_pipe_describes_its_tracepoints(self):
        piped = perf(self.folder, "record", "--no-bpf-event", "-o", "-", "--call-graph", "dwarf",
                     "--switch-events", "-m", "8M", "-e", "sched:sched_switch",
                     "-e", "sched:sched_waking", self.program, check=True)
        (self.folder / "out").write_bytes(piped.stdout)
        self.assert_blames_the_janitor("out")

    def test_without_privileges(self):
        drop = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
        require(*drop[:1])
        if subprocess.run([*drop, "perf", "stat", "true"], capture_output=True).returncode != 0:
            self.skipTest("this kernel lets only root profile")
        subprocess.run([*drop, PROGRAM, "record", "--waits", "-o", "out", "--", self.program],
                       check=True, cwd=self.folder, env=self.environment(), capture_output=True)
        stacks = self.fold("--metric", "off-cpu", "--thread", "janitor", "out")
        self.assertTrue(any(stack.endswith("[waiting]") for stack in stacks), stacks)


class Jvm(WaitsTest):
    def test_the_owner_of_a_monitor_is_found(self):
        require("java", "jcmd")
        jvm = targets.start(self, "java", self.folder / self.write("Convoy.java", JAVA_CONVOY))
        self.output("record", "--waits", "--duration", "2", "-o", "out", "--jvm", jvm.pid)

        stacks = self.fold("--metric", "off-cpu", "--wakers", "--thread", "worker", "out")
        at_lock = {stack: time for stack, time in stacks.items() if "lookup;[waiting]" in stack}
        blamed = sum(time for stack, time in at_lock.items()
                     if "Convoy.compact" in stack.partition("[woken by janitor]")[2])
        self.assertGreater(blamed, 0.5 * sum(at_lock.values()), stacks)
        self.assertAlmostEqual(sum(at_lock.values()),
                               self.fold("--metric", "lock", "--focus", "lookup", "out").total(),
                               places=3)
        self.assertTrue(any(stack.endswith("Unsafe.park;[waiting]") for stack in stacks), stacks)
