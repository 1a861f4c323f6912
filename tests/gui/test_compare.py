import json
import os
import subprocess

from driver import PROGRAM, WindowTest, read_clipboard, wait_for, xdotool

A, B = "Flame graph A", "Flame graph B"


def trace(operation, duration):
    return {"traceID": f"id{duration}", "processes": {"p": {"serviceName": "web"}},
            "spans": [{"spanID": "1", "operationName": operation, "processID": "p",
                       "startTime": 0, "duration": duration}]}


class Hotrod(WindowTest):
    def open(self):
        window = self.start("--example", "hotrod", "--base", "P50")
        window.wait_for_frame("All: Total 701 ms in A, 4.5 s in B", B)
        return window

    def test_opens_on_the_answer(self):
        window = self.open()
        window.wait_for_text("+3.74 s, 98.3% of the gap, in 3 of 3 slow requests")
        window.wait_for_text("Only 3 requests")
        window.click(window.find("[mysql] SQL SELECT", "label"))
        for graph in (A, B):
            window.wait_for_frame("[mysql] SQL SELECT: Total 297 ms in A, 4.03 s in B", graph)

    def test_the_answer_is_copied_with_its_caveat(self):
        self.open().act("win.copy-explanation")
        wait_for(lambda: read_clipboard().splitlines()[:8] == [
            "6.4 times slower. B takes 3.8 s more than A.",
            "",
            "A  Up to P50 · fastest 50%  160 requests · mean 701 ms",
            "B  Beyond P99 · slowest 1%  3 requests · mean 4.5 s",
            "B: Only 3 requests, so one odd case can decide",
            "",
            " 1. [mysql] SQL SELECT",
            "    +3.74 s, 98.3% of the gap, in 3 of 3 slow requests"], read_clipboard)

    def test_moving_a_band_changes_both_sides(self):
        window = self.open()
        histogram = window.find("Histogram")
        window.point_at(histogram, 0.9, 0.97)
        xdotool("mousedown", 1)
        window.point_at(histogram, 0.5, 0.97)
        window.wait_until(lambda: "4.5 s in B" not in window.describe(B), "B to follow the drag")
        xdotool("mouseup", 1)
        self.assertIn("701 ms in A", window.describe(A))

        window.press("Up", "shift+Right")
        window.wait_for_text("163 requests")
        window.wait_until(lambda: "701 ms in A" not in window.describe(A), "A to follow the key")

        window.act("win.back")
        window.act("win.back")
        window.wait_for_frame("All: Total 701 ms in A, 4.5 s in B", B)

    def test_typing_and_presets(self):
        window = self.open()
        window.choose("Type the Percentiles", None)
        window.tab_to("Band B starts at percentile")
        window.press("ctrl+a")
        window.type("95")
        window.press("Return", "Escape")
        window.wait_for_text("+2.35 s, 98.6% of the gap, in 16 of 16 slow requests")
        window.wait_for_text("P50 vs P95")

        window.choose("Bands", "≤ P95 vs ≤ P99")
        window.wait_for_text("Up to P99 · fastest 99%")
        window.act("win.swap-sides")
        window.wait_for_text("less than A")

    def test_one_request(self):
        window = self.open()
        window.find_all("Requests", "button")[-1].queryAction().doAction(0)
        window.click(window.find("4.75 s", "label"))
        window.wait_for_frame("In view: 0–4.75 s", "Timeline")
        window.press("ctrl+2")
        window.wait_for_frame("All: Total 701 ms in A, 4.82 s in B", B)
        window.activate("Copy the Trace ID")
        window.wait_for_text(f"Only {wait_for(read_clipboard, 'the clipboard')}")

    def test_merged_graph_and_single_graph(self):
        window = self.open()
        window.act("win.merge-sides")
        window.wait_for_frame("All: Total 701 ms in A")
        window.press("ctrl+1")
        window.wait_for_frame("All: Total 297 s")
        window.choose("Bands", "Beyond P95")
        window.wait_for_text("16 requests · mean 3.09 s")
        window.wait_for_text("Band P95-100")

    def test_normalization(self):
        window = self.open()
        window.choose("Difference", "Plain Sums")
        window.wait_for_frame("All: Total 112 s in A, 13.5 s in B", A)

    def test_root_chooser(self):
        window = self.open()
        window.choose("Endpoint", None)
        window.find("Search endpoints and operations").queryEditableText().setTextContents("select")
        window.wait_until(lambda: "All Endpoints" not in window.texts(), "the list to shrink")
        window.press("Return")
        window.wait_for_text("Operation SQL SELECT")


class OtherInput(WindowTest):
    def test_mixed_roots_start_on_the_commonest_and_few_units_widen(self):
        traces = [trace("rare", 9000)] + [trace("common", 100 * i) for i in range(1, 9)]
        window = self.start(self.write("traces", json.dumps({"data": traces})))
        window.wait_for_text("Too few requests to tell")
        window.find("common", "label")
        window.wait_for_text("P99-100 was widened to hold 3 requests")
        window.wait_for_frame("All: Total 250 µs in A, 700 µs in B", B)

    def test_two_columns_open_as_a_comparison_with_linked_graphs(self):
        window = self.start(self.write("diff", "m;gone 30 0\nm;kept 70 70\nm;new 0 30\n"))
        window.point_at_frame("gone", 0.9, A)
        window.click_here()
        window.wait_for_frame("gone: Total 30 samples, only in A", B)
        window.press("ctrl+f")
        window.type("new")
        window.wait_for_text("0% of A, 30.0% of B")

    def test_compare_with_another_tab(self):
        window = self.start(self.write("before", "m;a 10\n"))
        window.wait_for_frame("All")
        subprocess.run([PROGRAM, self.write("after", "m;a 10\nm;b 30\n")], check=True)
        window.wait_until(lambda: window.title == "after", "the second tab")
        window.press("ctrl+2")
        window.wait_for_text("Nothing to Compare With")
        window.choose("Compare With", "before")
        window.wait_for_text("+30 samples, 100% of what moved")

    def test_the_views_after_a_comparison_with_nothing(self):
        window = self.start(self.write("run", "m;a 10\n"))
        window.wait_for_frame("All")
        window.press("ctrl+2")
        window.wait_for_text("Nothing to Compare With")
        window.press("ctrl+3")
        window.wait_for_frame("a: Total 10 samples (", "Graph of callers")

    def test_a_file_that_is_recorded_again_and_again(self):
        window = self.start(self.write("run", "m;a 10\n"))
        for total in 10, 20:
            window.wait_for_text(f"Total {total} samples")
            subprocess.run([PROGRAM, self.write("run", f"m;a {total + 10}\n")], check=True)
        window.wait_for_text("Total 30 samples")

        for tab in 1, 2:
            window.choose("Compare With", f"run (tab {tab})")
            window.wait_for_text(f"A has {tab}0 samples and B has 30 samples")
            window.click(window.find(f"run (tab {tab})", "label"))
        window.act("win.back")
        window.wait_for_text("A has 10 samples")
        window.act("win.copy-command")
        window.find("This profile is in no file that a command could name")

    def test_the_toolbar_names_the_metric_that_both_have(self):
        window = self.start("--base-input", self.write("before", "f 2\n"),
                            self.write("after", "p 1 1.000000: 5 cycles:\n\t1 f (/a)\n"))
        window.find("samples", "label")
        window.press("ctrl+1")
        window.find("cycles", "label")

    def test_lambdas_of_two_runs_match(self):
        window = self.start("--normalize", "none",
                            "--base-input", self.write("before", "A$$Lambda$1/0x10.run 2\n"),
                            self.write("after", "A$$Lambda$7/0x2f.run 5\n"))
        window.wait_for_text("Lambdas merged")
        window.click(window.find("A$$Lambda.run", "label"))
        window.wait_for_frame("A$$Lambda.run: Total 2 samples in A, 5 samples in B", B)
        window.act("win.merge-lambdas")
        window.wait_for_text("Java numbers its lambdas anew in each run")

    def test_the_base_is_read_again_only_by_a_reload(self):
        window = self.start("--base-input", self.write("before", "m;a 10\n"),
                            self.write("after", "m;a 30\n"))
        window.activate("Compare the Totals")
        window.wait_for_frame("All: Total 10 samples in A", A)
        self.write("before", "m;a 20\n")
        window.press("ctrl+1")
        window.wait_for_frame("All: Total 30 samples")
        window.press("ctrl+2")
        window.wait_for_frame("All: Total 10 samples in A", A)
        window.act("win.reload")
        window.wait_for_frame("All: Total 20 samples in A", A)

    def test_a_slow_base_shows_progress_and_outlasts_a_search(self):
        """What was read from a pipe is gone, so a second start would lose the first line."""
        pipe = self.folder / "before"
        os.mkfifo(pipe)
        with open(pipe, "r+b", buffering=0) as writer:
            writer.write(b"m;a 10\n")
            window = self.start(self.write("after", "m;a 30\n"))
            window.wait_for_frame("All: Total 30 samples")
            window.act("win.compare-with-files")
            window.choose_file("Compare with Profile", "ctrl+l", pipe)
            window.wait_for_text("Reading “before” to compare with…")
            window.press("ctrl+f")
            window.type("abc")
            window.settle()
            writer.write(b"m;b 5\n")
        window.wait_for_text("A has 15 samples")

    def test_threads_give_way_in_a_narrow_window(self):
        window = self.start("--example", "perf", "--view", "compare")
        window.find("Search threads")
        window.resize(1024, 640)
        window.wait_until(lambda: not window.find_all("Search threads"), "the pane to go")
        window.press("F9")
        window.find("Search threads")

    def test_thread_filter_applies_to_both_inputs(self):
        def run(thread, weight):
            return (f"io 1/{thread} 1.000000: {weight} cycles:\n\t1 f (/a)\n\n"
                    f"ui 1/{thread + 1} 1.000000: 100 cycles:\n\t1 g (/a)\n")
        window = self.start("--base-input", self.write("before", run(10, 1)),
                            self.write("after", run(20, 5)))
        window.click(window.find("Show only io"))
        window.wait_for_frame("All: Total 1 cycles in A, 5 cycles in B", A)
