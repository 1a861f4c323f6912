"""Preferences, languages, and use without a mouse or a screen."""

import subprocess

from driver import PROGRAM, WindowTest, pyatspi
from locales import use_locale

CONTROLS = {"push button", "toggle button", "button", "check box", "entry", "text", "spin button",
            "list", "combo box"}


class Desktop(WindowTest):
    def test_preferences_change_the_units_and_last(self):
        stored = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(self.folder)}
        window = self.start("--example", "perf", environment=stored)
        window.wait_for_frame("All: Total 324 ms")
        window.press("ctrl+comma")
        window.wait_for_dialog("Preferences")
        window.tab_to("Units")
        window.press("Return")
        window.wait_for_text("Nanoseconds and Bytes")
        window.press("End", "Return")
        window.wait_for_frame("All: Total 323,971,907 ns")
        self.assertEqual(window.close(), (0, ""))

        self.start("--example", "perf", environment=stored).wait_for_text("323,971,907 ns")

    def test_about(self):
        window = self.start()
        window.choose("Main Menu", "About Tailfire")
        window.wait_for_text("The Tailfire authors")

    def test_second_call_hands_over_standard_input_and_its_folder(self):
        window = self.start()
        self.write("before", "a 1\n")
        subprocess.run([PROGRAM, "--base-input", "before", "--normalize", "none", "-"],
                       input="a 4\n", text=True, cwd=self.folder, check=True)
        window.wait_for_frame("All: Total 1 sample in A, 4 samples in B", "Flame graph B")

    def test_german_has_a_decimal_comma_but_files_do_not(self):
        window = self.start(self.write("run", "a 1234.5\nb 0.25\n"), "--min-percent", "0.01",
                            environment=use_locale("de_DE", self.folder))
        window.wait_for_frame("Alles: Gesamt 1.235 Stichproben", "Flammendiagramm")
        window.press("Up", "Up", "Right")
        window.wait_for_frame("b: Gesamt 0,25 Stichproben (0,02\u00a0%", "Flammendiagramm")

    def test_chinese(self):
        window = self.start("--example", "hotrod", environment=use_locale("zh_CN", self.folder))
        window.wait_for_text("见于 25 / 25 个慢请求")

    def test_every_control_has_a_name(self):
        window = self.start("--example", "perf")
        window.wait_for_frame("All")
        window.press("ctrl+2", "ctrl+f")
        window.find("Flame graph B")
        # libadwaita 1.2 leaves the close button of a tab unnamed, out of our reach.
        unnamed = [f"{node.getRoleName()} in {node.parent.name}" for node in window.find_all()
                   if node.getRoleName() in CONTROLS and node.name[:3] in ("", "Gtk", "Adw")
                   and not pyatspi.findAncestor(node, lambda above: above.name == "AdwTab")]
        self.assertEqual(unnamed, [])

    def test_comparison_by_keyboard_alone(self):
        window = self.start("--example", "hotrod", "--base", "P50")
        window.find("Flame graph B")
        window.tab_to("[mysql] SQL SELECT")
        window.press("Return")
        window.wait_for_frame("[mysql] SQL SELECT", "Flame graph A")
        window.tab_to("Difference")
        window.press("space")
        window.find("Swap A and B")
        window.press("w")
        window.wait_for_text("less than A")
        window.tab_to("Histogram")
        window.press("shift+Right")
        window.wait_until(lambda: "P51" in window.describe("Histogram"), "band B to grow")

    def test_threads_by_keyboard_alone(self):
        window = self.start("--example", "perf")
        window.wait_for_frame("All")
        window.tab_to("Search threads", "shift+Tab")
        window.tab_to("Show only shop")
        window.press("Down")
        window.tab_to("Show only io worker 2")
        window.press("space")
        window.wait_for_frame("All: Total 163 ms")
