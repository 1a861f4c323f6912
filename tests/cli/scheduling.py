"""Writes what `perf script` prints of threads that run, wait and pass probes. Times are in ms."""

from collections import Counter

from runner import CommandTest

MILLISECOND = 10**6
NAMES = {1: "first", 2: "second", 3: "holder"}


def head(thread, milliseconds):
    return f"{NAMES[thread]} {thread} [000] {10 + milliseconds / 1000:.6f}: "


def sample(thread, time, event, stack):
    frames = "".join(f"\t1 {name} (app)\n" for name in reversed(stack.split(";")))
    return f"{head(thread, time)}{event}\n{frames}\n"


def run(thread, time, stack):
    return sample(thread, time, "1000000 cpu-clock:", stack)


def enter(thread, time):
    return head(thread, time) + "PERF_RECORD_SWITCH IN\n"


def leave(thread, time, stack=None, how=""):
    return ((sample(thread, time, "1 context-switches:", stack) if stack else "")
            + f"{head(thread, time)}PERF_RECORD_SWITCH OUT {how}\n")


def wake(thread, time, woken, stack):
    return sample(thread, time, f"sched:sched_waking: comm=a pid=9 b pid={woken} prio=120 "
                  "target_cpu=000", stack)


def switch(thread, time, state, following, stack):
    return sample(thread, time, f"sched:sched_switch: prev_comm=a prev_pid={thread} prev_prio=120 "
                  f"prev_state={state} ==> next_comm=b next_pid={following} next_prio=120", stack)


def probe(thread, time, event, pointer, goroutine=0, base=0):
    fields = f" goroutine={goroutine:#x} stack_base={base:#x}" if goroutine else ""
    return sample(thread, time, f"tailfire_7_0:{event}: (401000) sp={pointer:#x}{fields}", "serve")


class WaitsTest(CommandTest):
    def read(self, *lines):
        return self.write("in", "".join(lines))

    def fold(self, *arguments):
        lines = [line.rsplit(" ", 1) for line in self.output("fold", *arguments).splitlines()]
        return Counter({stack: int(weight) / MILLISECOND for stack, weight in lines})
