"""Templates, time ranges, calls and the timeline."""

import json

from driver import EXAMPLES, WindowTest

A, B = "Flame graph A", "Flame graph B"


def events(*spans):
    return json.dumps([{"ph": "X", "name": name, "ts": start * 1000, "dur": length * 1000,
                        "tid": thread} for name, start, length, thread in spans])


def wait_for_cost(window, table, number, name, count):
    window.wait_for_row(table, number, count)
    window.wait_until(lambda: window.read_table(table)[number][-1] == name, name)


class Templates(WindowTest):
    def test_sort_filter_expand_and_light(self):
        window = self.start("--example", "build")
        wait_for_cost(window, "Templates", 0, "shop::Schema", "23")
        wait_for_cost(window, "Headers", 0, "./catalog.h", "10")

        window.activate("Instantiations of shop::Schema")
        wait_for_cost(window, "Templates", 1, "shop::Schema<22>", "1")
        window.click(window.find("shop::Schema<22>", "label"))
        window.act("win.next-match")
        window.wait_for_frame("InstantiateClass shop::Schema<22>: Total 614 ms")
        window.click(window.find("Strip arguments in the graph"))
        window.wait_for_frame("InstantiateClass shop::Schema: Total")

        window.click(window.find("Count", "label"))
        wait_for_cost(window, "Templates", 0, "std::__and_", "1,020")
        window.find("Filter by name").queryEditableText().setTextContents("regex")
        window.wait_until(lambda: "regex" in window.read_table("Headers")[0][-1],
                          "a header of regex")

    def test_closing_the_pane_puts_the_light_out(self):
        window = self.start("--example", "build")
        window.click(window.find("shop::Schema", "label"))
        window.wait_until(lambda: "win.next-match" in window.enabled_actions(), "matches")
        window.act("win.show-tables")
        window.wait_until(lambda: "win.next-match" not in window.enabled_actions(), "no matches")


class Time(WindowTest):
    def test_drag_one_range_then_another(self):
        trace = events(("early", 0, 500, 1), ("late", 500, 500, 1))
        window = self.start(self.write("trace", trace))
        window.wait_for_frame("All: Total 1 s")
        strip = window.find("Activity over time")
        window.drag(strip, 0.6, 0.9)
        window.wait_for_text("Seconds 0.")
        window.point_at_frame("late", 0.05)

        window.drag(strip, 0.1, 0.4, key="shift")
        window.point_at_frame("early", 0.5, A)
        window.wait_for_text("only in A")
        window.act("win.back")
        window.act("win.back")
        window.wait_for_frame("All: Total 1 s")

    def test_range_by_keyboard(self):
        window = self.start(self.write("trace", events(("work", 0, 1000, 1))))
        window.wait_for_frame("All")
        window.tab_to("Activity over time", "shift+Tab")
        window.press("Right", "Right", "shift+Right")
        window.wait_for_text("Seconds 0.02-0.24")
        window.wait_for_frame("All: Total 220 ms")


class Calls(WindowTest):
    def test_slow_against_typical_frames(self):
        window = self.start(EXAMPLES / "frames.json.gz")
        window.point_at_frame("Frame", 0.3)
        window.click_here(3)
        window.activate("Compare Slow and Typical Calls")
        window.wait_for_text("Calls of Frame")
        window.wait_for_text("100 calls · mean")
        window.wait_for_text("in 3 of 3 calls")
        window.click(window.find("CompileShader", "label"))
        window.wait_for_frame("CompileShader", B)

    def test_spans_of_requests_become_the_root(self):
        window = self.start("--example", "hotrod", "--view", "graph")
        window.wait_for_frame("All")
        window.press("ctrl+f")
        window.type("SQL")
        window.press("Return")
        window.wait_for_frame("[mysql]")
        window.act("win.compare-calls")
        window.wait_for_text("Operation SQL SELECT")
        window.find(B)


class Timeline(WindowTest):
    def test_zoom_keys_search_and_tracks(self):
        window = self.start(self.write("trace", events(
            ("run", 0, 100, 1), ("step", 10, 20, 1), ("step", 30, 50, 1), ("mix", 0, 100, 2))))
        window.wait_for_frame("All")
        window.press("ctrl+4")
        window.wait_for_frame("In view: 0–0.1 s", "Timeline")
        for key, caption in [("Down", "run: Lasts 100 ms"), ("Down", "step: Lasts 20 ms"),
                             ("Right", "step: Lasts 50 ms"), ("Down", "mix")]:
            window.press(key)
            window.wait_for_frame(caption, "Timeline")

        timeline = window.find("Timeline", "image")
        window.click(timeline, x=0.5, y=0, dy=70)
        window.wait_for_frame("step: Lasts 50 ms", "Timeline")
        window.click(timeline, x=0.5, y=0.9)
        window.wait_for_frame("In view: 0.03–0.08 s", "Timeline")
        window.click(timeline, x=0.5, y=0, dy=30)
        window.click(timeline, x=0.5, y=0, dy=70)
        window.wait_for_frame("mix", "Timeline")

        window.press("ctrl+f")
        window.type("step")
        window.press("Return")
        window.wait_for_frame("step: Lasts 20 ms", "Timeline")
        window.press("ctrl+1")
        window.wait_for_frame("step: Total 70 ms")

    def test_waterfall(self):
        window = self.start("--example", "hotrod", "--view", "timeline")
        window.wait_for_frame("In view: 0–4.75 s", "Timeline")
        window.press(*["Down"] * 5)
        window.wait_for_frame("[mysql] SQL SELECT: Lasts 4.36 s", "Timeline")
        self.assertIn("4.36 s on the critical path", window.describe("Timeline"))
        window.click(window.find("4.09 s", "label"))
        window.wait_for_frame("In view: 0–4.09 s", "Timeline")
