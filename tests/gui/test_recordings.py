"""A recording of the real perf in the window: its source, inlined calls and summary."""

import sys
from pathlib import Path

from driver import WindowTest

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from recorder import HOT_LINE, build, record  # noqa: E402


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
        window.wait_for_text("record -e cpu-clock")
