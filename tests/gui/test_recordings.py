"""A recording of the real perf in the window: its source, inlined calls and summary."""

import sys
from pathlib import Path

from driver import WindowTest

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from recorder import HOT_LINE, build, build_probed, record  # noqa: E402

WAITS = """\
worker 1 1.000: PERF_RECORD_SWITCH IN
worker 1 1.010: 1000000 cpu-clock:
\t1 parse (app)

worker 1 1.010: 1 context-switches:
\t1 lock (app)

worker 1 1.010: PERF_RECORD_SWITCH OUT
janitor 2 1.100: sched:sched_waking: comm=worker pid=1 prio=120 target_cpu=000
\t1 unlock (app)
\t1 compact (app)

worker 1 1.100: PERF_RECORD_SWITCH IN
"""


class Recordings(WindowTest):
    def test_source_inlined_calls_and_summary(self):
        path = record(self.folder, build(self.folder), "-g")
        window = self.start("--function", "shop::grind<int>", path)
        window.act("win.show-source")
        window.wait_for_text(f"workload.cpp, heaviest at line {HOT_LINE}: ")
        self.assertIn("the hot line", window.find("Source", "text").queryText().getText(0, -1))

        window.act("win.inline")
        window.point_at_frame("shop::mix", 0.3, "Graph of callees")

        window.act("win.show-summary")
        window.wait_for_text("bin/perf")

    def test_waiting_is_offered_and_leads_to_the_waker(self):
        window = self.start(self.write("waits.txt", WAITS))
        window.wait_for_text("The threads waited for 90.0% of their time")
        window.activate("Show Waiting")
        window.point_at_frame("[waiting]", 0.5)
        self.assertFalse(window.find_all("Show Waiting"))

        window.click_here()
        window.act("win.show-wakers")
        window.point_at_frame("[woken by janitor]", 0.5)

    def test_a_timed_call_leads_to_its_wait_and_its_source(self):
        program = build_probed(self.folder, "convoy.c")
        window = self.start(environment={"XDG_DATA_HOME": str(self.folder), "DEBUGINFOD_URLS": "",
                                         "HOME": str(self.folder)})
        window.act("win.record")
        window.wait_for_dialog("Record")
        window.find("Function whose calls to time, if any").queryEditableText().setTextContents(
            "handle_request")
        window.find("Command").queryEditableText().setTextContents(str(program))
        window.activate("Run")

        window.wait_for_text("in lookup for a mutex that janitor holds in compact")
        window.wait_for_frame("lookup", "Flame graph B")
        window.activate("Source")
        window.wait_for_text("convoy.c")
        window.activate("Example Call")
        window.wait_for_text("Only 0.")
        window.wait_for_frame("lookup", "Timeline")
