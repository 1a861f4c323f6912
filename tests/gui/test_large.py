"""Sizes that break naive drawing. How fast they are is a matter for benchmarks."""

import json
import re
import resource
import subprocess
import sys
import unittest
from pathlib import Path

from driver import PROGRAM, WindowTest, xdotool

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from wire import message  # noqa: E402

HAS_SANITIZER = b"san.so" in subprocess.check_output(["ldd", PROGRAM])


class Large(WindowTest):
    def test_stack_100000_frames_deep(self):
        window = self.start(self.write("deep", ";".join(f"f{i}" for i in range(100_000)) + " 1\n"))
        window.wait_for_frame("All: Total 1 sample")
        window.point_at(window.find("Flame graph"))
        xdotool("click", "--repeat", 5, 4)

        window.press("ctrl+f")
        window.type("f99999")
        window.press("Return")
        window.wait_for_frame("f99999")
        window.point_at(window.find("Flame graph"), y=0, dy=30)
        window.wait_for_text("f9999")
        window.act("win.zoom-to-frame")
        window.act("win.invert")
        window.act("win.reset-zoom")
        window.point_at_frame("f99998", 0.5)

    @unittest.skipIf(HAS_SANITIZER, "too slow to count")
    def test_callers_that_are_the_square_of_the_input(self):
        depth = 70_000
        window = self.start("--function", "leaf", self.write("comb", json.dumps([
            {"ph": "X", "name": name, "ts": start, "dur": length} for i in range(depth)
            for name, start, length in [("caller", 2 * i, 2 * (depth - i)), ("leaf", 2 * i, 1)]])))
        window.wait_for_text("more than 2 billion frames")
        window.press("ctrl+1")
        window.wait_for_frame("All: Total 140 ms")

    @unittest.skipIf(HAS_SANITIZER, "a sanitizer needs all of the address space")
    def test_memory_that_runs_out_unforeseen(self):
        """Each of 1,500 threads gets a frame with a name of a megabyte."""
        samples = [(2, message((2, 1), (3, message((1, 1), (2, 2))), (3, message((1, 3), (3, i)))))
                   for i in range(1, 1500)]
        (self.folder / "large").write_bytes(message(
            (1, message((1, 1))), *samples, (6, b""), (6, b"thread"), (6, b"t" * 10**6),
            (6, b"tid")))
        kept = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(self.folder)}
        window = self.start(self.write("small", "main 3\n"), environment=kept)
        window.wait_for_frame("All: Total 3 samples")

        status = Path(f"/proc/{window.process.pid}/status").read_text()
        limit = int(re.search(r"VmSize:\s+(\d+)", status)[1]) * 1024 + 800 * 10**6
        resource.prlimit(window.process.pid, resource.RLIMIT_AS, (limit, limit))
        subprocess.run([PROGRAM, "--group=thread", self.folder / "large"])
        window.wait_for_restart()
        window.wait_for_text("needed more memory than there is")
        window.find("Restore the Last Tabs")

    def test_20000_metrics(self):
        window = self.start(self.write("events", "".join(
            f"app 7 1.{i:06}: 1 event{i}:\n\t1 main (app)\n\n" for i in range(20_000))))
        window.choose("Metric", None)
        window.find("For the others, start with --metric")

    def test_node_with_200000_children(self):
        window = self.start(self.write("wide", "".join(f"m;f{i} 1\n" for i in range(200_000))))
        window.wait_for_frame("All: Total 200,000 samples")
        window.press("ctrl+f")
        window.type("f123456")
        window.press("Return")
        window.wait_for_frame("f123456")
        window.point_at_frame("f123456", 0.5)

    def test_lazy_inversion_deepens_with_the_zoom(self):
        window = self.start("--invert", self.write("many", "m;wide 9000000\n" + "".join(
            f"m;a{i};b;c;narrow{i} 1\n" for i in range(60_000))))
        window.wait_for_frame("All: Total 9,060,000 samples")
        window.press("Up", "Up", "Right")
        window.wait_for_frame("narrow0")
        window.press("Return")
        window.point_at_frame("a0", 0.5)

    def test_5000_threads(self):
        window = self.start(self.write("threads", "".join(
            f"t{i} 1/{i} 1.000000: {i} cycles:\n\t1 work (/app)\n\n" for i in range(1, 5001))))
        window.wait_for_frame("All: Total 12,502,500 cycles")
        window.click(window.find("Thread t5000 (5000)"))
        window.wait_for_frame("All: Total 12,497,500 cycles")
