"""Call trees, stripped binaries, instructions, long recordings, recording again, and help."""

import csv
import io
import os
import re
import socket
import sys
import time
from pathlib import Path

from driver import WindowTest, read_clipboard, wait_for, xdotool

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from recorder import HOT_LINE, build, perf, record, require_perf  # noqa: E402
from symbol_server import record_stripped, start_debuginfod  # noqa: E402

STACKS = """\
main (a.py:1);parse (b.py:2);grow (b.py:9) 30
main (a.py:1);draw (c.py:4) 25
main (a.py:1);draw (c.py:5) 20
"""


def make_hiccup():
    """Ten minutes with ten samples a second, and a burst from 300.4 to 300.5 s."""
    moments = [(i / 10, "serve") for i in range(6001)]
    moments += [(300.401 + i / 500, "collect") for i in range(50)]
    return "".join(f"app 1 {moment + 1:.6f}: 1 cycles:\n\t1 {name} (app)\n\n"
                   for moment, name in sorted(moments))


class Workbench(WindowTest):
    def start_alone(self, *arguments, servers=""):
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "DEBUGINFOD_CACHE_PATH"),
                                str(self.folder / "home"))
        (self.folder / "home").mkdir(exist_ok=True)
        return self.start(*arguments, environment={**folders, "DEBUGINFOD_URLS": servers,
                                                   "no_proxy": "127.0.0.1"})

    def test_trees_and_the_table_by_file(self):
        window = self.start(self.write("stacks", STACKS))
        window.act("win.merge-lines")
        window.act("win.show-tables")
        window.activate("Tree")
        window.wait_for_row("Call tree", 0, "100%", "75 samples")
        window.activate("Expand the Heaviest Path")
        window.wait_for_frame("draw (c.py): Total 45 samples")
        window.point_at_frame("grow (b.py)", 0.8)
        window.click_here()
        window.wait_for_row("Call tree", 3, "40.0%", "30 samples", "30 samples", "grow (b.py)")

        window.activate("Bottom-Up")
        window.activate("Expand grow (b.py)")
        window.wait_for_row("Call tree", 2, "40.0%", "30 samples", "parse (b.py)")
        window.click(window.find_all("Call tree")[-1][0], button=3)
        window.activate("Show Source")
        window.wait_for_text("c.py, heaviest at line 4")

        window.activate("Functions")
        window.click(window.find("By Function"))
        window.press("End", "Return")
        window.wait_for_row("Functions", 1, "30 samples", "40.0%", "30 samples", "40.0%", "b.py")

    def test_instructions_weigh_what_perf_annotate_says(self):
        path = record(self.folder, build(self.folder), "-g")
        report = perf(self.folder, "annotate", "--stdio", "--show-nr-samples", "--no-source",
                      "--no-demangle", "-s", "_ZN4shop5grindIiEEvT_", text=True, check=True).stdout
        wanted = {address: count for count, address
                  in re.findall(r"^ +([1-9]\d*) +: +([0-9a-f]+):", report, re.MULTILINE)}
        self.assertTrue(wanted)

        window = self.start("--metric", "samples", "--function", "shop::grind<int>", path)
        window.act("win.show-instructions")
        window.wait_for_text("shop::grind<int>, heaviest at")
        window.act("win.copy-table")
        table = wait_for(lambda: (text := read_clipboard()).startswith("Self,") and text, "rows")
        rows = list(csv.DictReader(io.StringIO(table)))
        self.assertEqual({row["Address"]: row["Self"].split()[0] for row in rows if row["Self"]},
                         wanted)
        self.assertIn(f"workload.cpp:{HOT_LINE}", [row["Line"] for row in rows])

    def test_a_stripped_program_gets_its_symbols_and_its_source(self):
        path = record_stripped(self.folder)
        # A source that seems to have changed is asked for too.
        os.utime(self.folder / "workload.cpp", (time.time() + 99,) * 2)
        window = self.start_alone(path, servers=start_debuginfod(self, self.folder))
        window.wait_for_text("symbols are missing for workload")
        window.act("win.show-tables")
        window.wait_until(lambda: window.read_table("Functions")[0][4].startswith("workload+0x"),
                          "a function without a name")
        window.act("win.show-modules")
        window.wait_for_text("Stripped: only exported symbols\nBuild ID: ")
        window.activate("Download")
        window.click(window.find("shop::grind<int>", "label"))
        window.act("win.show-source")
        window.wait_for_text(f"workload.cpp, heaviest at line {HOT_LINE}")
        self.assertTrue(list((self.folder / "home").glob("*/source*workload.cpp")))

    def test_a_download_can_be_cancelled(self):
        path = record_stripped(self.folder)
        with socket.create_server(("127.0.0.1", 0)) as silent:
            window = self.start_alone(path, servers=f"http://127.0.0.1:{silent.getsockname()[1]}")
            window.activate("Download Symbols")
            window.wait_for_text("Downloading symbols")
            window.activate("Cancel")
            window.wait_until(lambda: "Downloading symbols…" not in window.texts(), "the end")
            window.wait_for_text("symbols are missing for workload")

    def test_a_source_that_is_newer_has_a_warning(self):
        path = record_stripped(self.folder)
        (self.folder / "served/debug").rename(self.folder / "workload.debug")
        os.utime(self.folder / "workload.cpp", (time.time() + 99,) * 2)
        window = self.start_alone("--function", "shop::grind<int>", path)
        window.act("win.show-source")
        window.wait_for_text("has changed since the program was built")

    def test_a_hiccup_is_chosen_and_compared_with_the_rest(self):
        window = self.start(self.write("long.txt", make_hiccup()))
        heat_map = window.find("Heat map of activity")
        window.activate("Zoom In on the Time")
        window.point_at(heat_map, 0.502, 0.335)
        xdotool("mousedown", 1)
        window.point_at(heat_map, 0.502, 0.40)
        window.point_at(heat_map, 0.502, 0.47)
        xdotool("mouseup", 1)
        window.wait_for_text("Seconds 300.3")
        window.activate("Compare the Range With the Rest")
        window.wait_for_text("The rest of the time")
        window.find("collect", "label")

    def test_a_failed_command_and_a_second_run(self):
        require_perf(self.folder)
        window = self.start_alone()
        window.act("win.record")
        window.wait_for_dialog("Record")
        command = ("sh -c 'i=0; while [ $i -lt 40000 ]; do i=$((i+1)); done; "
                   "test -e ran && exit; touch ran; echo $WORD in $PWD; exit 3'")
        for name, text in (("Command", command), ("Working folder", str(self.folder)),
                           ("Environment", "WORD='no luck'"), ("Event", "cpu-clock")):
            window.find(name, "text").queryEditableText().setTextContents(text)
        window.activate("Run")
        window.wait_for_text(f"no luck in {self.folder}")
        window.wait_for_text("“sh” ended with the exit status 3")
        window.wait_for_dialog("The Command Failed")
        window.press("Escape")
        window.wait_for_focus()

        window.act("win.record-again")
        window.wait_for_frame("", "Flame graph B")
        window.wait_for_text("B against A")
        window.act("win.record")
        window.wait_for_dialog("Record")
        remembered = window.find("Command", "text").queryText()
        self.assertEqual(remembered.getText(0, remembered.characterCount), command)

    def test_a_comparison_opens_on_its_cause(self):
        callers = ";".join(f"caller{i}" for i in range(70))
        path = self.write("deep", f"{callers};same 9000 9000\n{callers};grown 9000 30000\n")
        window = self.start(path, "--normalize", "none")
        graph = window.find("Flame graph B")
        window.click(graph, x=0.25, y=0, dy=30)
        window.wait_for_frame("grown", "Flame graph B")

    def test_a_recipe_can_be_copied(self):
        window = self.start()
        window.activate("Copy the Command for Go")
        wait_for(lambda: read_clipboard().startswith("go test"), "the command")

    def test_threads_fold_away_when_only_the_width_changes(self):
        window = self.start("--example", "perf")
        window.find("Search threads")
        window.resize(860, 800)
        window.wait_until(lambda: not window.find_all("Search threads"), "the pane to go")

    def test_a_narrow_window_and_help(self):
        window = self.start("--example", "orders")
        window.wait_for_text("1 finding")
        window.resize(730, 640)
        window.wait_until(lambda: "1 finding" not in window.texts(), "the sidebar to fold")
        window.wait_until(lambda: not window.find_all("Legend"), "the legend to go")
        window.wait_until(lambda: not window.find_all("Compare With", "label"), "the label to go")
        window.find("Compare With")
        window.act("win.show-details")
        window.wait_for_text("1 finding")
        window.press("F1")
        window.wait_for_text("The sidebar (Ctrl+F9) has the verdict")
