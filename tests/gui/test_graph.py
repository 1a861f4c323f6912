from driver import EXAMPLES, WindowTest, read_clipboard, wait_for, xdotool

STACKS = """\
main;parse;lex 30
main;parse;vector<int> & co 10
main;render;draw 35
main;render;parse 20
main;idle 5
"""


class Graph(WindowTest):
    def open(self):
        window = self.start(self.write("run.folded", STACKS))
        window.wait_for_frame("All: Total")
        return window

    def test_a_recording_from_start_to_finish(self):
        window = self.start(EXAMPLES / "shop.perf.txt.gz")
        window.wait_for_frame("All: Total 324 ms")
        self.assertEqual(window.title, "shop.perf.txt.gz")

        window.point_at_frame("serve", 0.1)
        window.click_here()
        window.wait_for_frame("serve: Total 260 ms (80.2% of all)")

        window.press("ctrl+f")
        window.type("spin")
        window.wait_for_text("39.0% of all")

        window.click(window.find("Thread io worker 1 (3370)"))
        window.wait_for_text("Without io worker 1")
        window.wait_for_frame("serve: Total 136 ms")
        window.wait_for_text("2 of 3 threads")

    def test_click_zooms_and_history_goes_back(self):
        window = self.open()
        window.point_at_frame("parse", 0.8)
        window.click_here()
        window.wait_for_frame("parse: Total 40 samples (40.0% of all), Self 0 samples")
        window.point_at_frame("lex", 0.1)

        window.click_here(8)
        window.point_at_frame("draw", 0.1)
        window.press("alt+Right")
        window.point_at_frame("lex", 0.1)
        window.press("Escape")
        window.point_at_frame("draw", 0.1)

    def test_wheel_zooms_at_the_pointer_and_drag_pans(self):
        window = self.open()
        graph = window.find("Flame graph")
        window.point_at(graph, 0.6)
        xdotool("keydown", "ctrl", "click", "--repeat", 12, "--delay", 20, 4, "keyup", "ctrl")
        window.point_at_frame("lex", 0.1)

        for _ in range(3):
            window.point_at(graph, 0.05)
            xdotool("mousedown", 1)
            window.point_at(graph, 0.5)
            window.point_at(graph, 0.95)
            xdotool("mouseup", 1)
        window.point_at_frame("render", 0.1)
        self.assertTrue(window.describe().startswith("All"), "a drag selects nothing")

    def test_keys_walk_the_frames(self):
        window = self.open()
        for key, frame in [("Up", "All"), ("Up", "main"), ("Up", "render"), ("Up", "draw"),
                           ("Right", "parse: Total 20"), ("Right", "lex"), ("Down", "parse")]:
            window.press(key)
            window.wait_for_frame(frame)
        window.press("Return")
        window.point_at_frame("lex", 0.1)

        window.choose("View", "Icicle, With the Root at the Top")
        window.click(window.find("Flame graph"), y=0, dy=5)
        window.press("Down")
        window.wait_for_frame("main")

    def test_search_steps_through_matches(self):
        window = self.open()
        window.press("ctrl+f")
        window.type("parse")
        window.press("Return")
        window.wait_for_text("1 of 2 frames · 60.0% of all")
        window.press("shift+Return")
        window.wait_for_frame("parse: Total 40")

        window.type("|(")
        window.wait_for_text("No matches")
        window.click(window.find("Regular Expression"))
        window.wait_for_text("Invalid pattern")
        window.press("ctrl+f")
        window.type("^(lex|idle)")
        window.wait_for_text("2 frames · 35.0% of all")

    def test_frame_actions_make_chips(self):
        window = self.open()
        window.point_at_frame("vector<int> & co", 0.9)
        window.click_here()
        window.act("win.copy-stack")
        wait_for(lambda: read_clipboard() == "main\nparse\nvector<int> & co", "the clipboard")

        window.act("win.focus-function")
        window.wait_for_frame("vector<int> & co: Total 10 samples (100% of all)")
        window.click(window.find("Remove the filter “Focus vector<int> & co”"))
        window.wait_for_frame("vector<int> & co: Total 10 samples (10.0% of all)")

    def test_context_menu(self):
        window = self.open()
        window.point_at_frame("render", 0.1)
        window.click_here(3)
        window.wait_for_frame("render")
        window.activate("Hide Function")
        window.wait_for_text("Hide render")

    def test_options_of_the_command_line_can_be_removed(self):
        window = self.start("--focus", "nothing", "--invert", self.write("run.folded", STACKS))
        window.wait_for_text("no chosen stack has a frame that matches “nothing”")
        window.act("win.clear-filters")
        window.point_at_frame("main", 0.9)

    def test_dialog_checks_a_value(self):
        window = self.start("--example", "perf")
        window.act("win.edit-time")
        entry = window.find("Time Range", "text")
        entry.queryEditableText().setTextContents("1,5-2")
        window.wait_for_text("is not a range of seconds")
        entry.queryEditableText().setTextContents("0-0.5")
        window.activate("Apply")
        window.wait_for_text("Seconds 0-0.5")
