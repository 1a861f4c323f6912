"""The table of functions, callers and callees, and exports."""

import os
import subprocess
from pathlib import Path

from driver import PROGRAM, WindowTest, read_clipboard, wait_for, walk

CALLERS, CALLEES = "Graph of callers", "Graph of callees"
STACKS = """\
main;parse;malloc;grow 30
main;render;malloc 20
main;render;draw 45
main;=cmd|'x' 5
"""


class Digging(WindowTest):
    def open(self, *arguments):
        window = self.start(*arguments, self.write("it's a run", STACKS))
        window.wait_for_frame("All: Total")
        return window

    def test_table_follows_the_graph_and_the_search(self):
        window = self.open()
        window.press("shift+F9")
        window.wait_for_row("Functions", 0, "45 samples", "45.0%", "45 samples", "45.0%", "draw")
        window.click(window.find("Total", "label"))
        window.wait_for_row("Functions", 0, "0 samples", "0%", "100 samples", "100%", "main")

        window.click(window.find("malloc", "label"))
        window.wait_for_frame("malloc: Total 30 samples")
        window.point_at_frame("render", 0.1)
        window.click_here()
        window.wait_until(
            lambda: window.find_all("Functions")[-1].querySelection().isChildSelected(1),
            "the row of render to be selected")

        window.press("ctrl+f")
        window.type("cmd")
        window.wait_for_row("Functions", 0, "5 samples", "5.0%", "5 samples", "5.0%", "=cmd|'x'")
        window.act("win.copy-table")
        wait_for(lambda: read_clipboard() == "Function,Self,Total\n\"'=cmd|'x'\",5,5\n",
                 read_clipboard)

    def test_a_long_table_can_be_pasted(self):
        lines = "".join(f"{'name' * 30}{i} 1\n" for i in range(5000))
        window = self.start(self.write("many", lines))
        window.wait_for_frame("All: Total 5")
        window.act("win.show-tables")
        window.find("Functions", "table")
        window.act("win.copy-table")
        wait_for(lambda: read_clipboard().count("\n") == 5001, "the whole table")
        window.act("win.invert")
        window.wait_for_text("Inverted")

    def test_a_new_table_scrolls_to_its_function(self):
        path = self.write("many", "".join(f"f{i} {1000 - i}\n" for i in range(1000)))
        window = self.start("--function", "f900", path)
        window.wait_for_frame("f900", CALLERS)

        def is_in_view(row, table):
            return 0 < window.area(row).y - window.area(table).y < window.area(table).height

        window.wait_until(lambda: any(node.name == "f900" and is_in_view(row, table)
                                      for table in window.find_all("Functions")[-1:]
                                      for row in table for node in walk(row)),
                          "its row to come into view")

    def test_comparison_in_table_and_callers(self):
        path = self.write("diff", "a;f 10 40\nb;f 10 10\nc 80 50\n")
        window = self.start("--function", "f", path)
        window.wait_for_frame("f: Total 20 samples in A, 50 samples in B", CALLERS)
        window.wait_for_row("Functions", -1, "80 samples", "50 samples", "80 samples",
                            "50 samples", "−30 samples", "30.0%", "c")
        window.point_at_frame("a", 0.3, CALLERS)
        window.wait_for_text("10 samples in A, 40 samples in B")

    def test_callers_view(self):
        window = self.open()
        window.point_at_frame("malloc", 0.8)
        window.click_here()
        window.press("ctrl+3")
        window.wait_for_frame("malloc: Total 50 samples (50.0% of all), Self 20", CALLEES)
        window.point_at_frame("render", 0.9, CALLERS)
        window.click_here()
        window.click_here()
        window.wait_for_frame("render: Total 65 samples", CALLEES)
        window.click(window.find("grow", "label"))
        window.wait_for_frame("grow: Total 30 samples", CALLERS)

        window.act("win.back")
        window.wait_for_frame("render: Total 65 samples", CALLERS)
        window.act("win.hide-function")
        window.wait_for_text("No chosen stack has the function “render”")

    def test_callers_of_what_was_searched_for(self):
        window = self.open()
        window.press("ctrl+f")
        window.type("o")
        window.wait_for_text("3 frames")
        window.press("ctrl+3")
        window.wait_for_frame("malloc: Total 50 samples", CALLERS)
        for name in "grow", "malloc":
            window.press("Return")
            window.wait_for_frame(name, CALLERS)

    def test_only_my_code(self):
        window = self.start("--example", "perf")
        window.wait_for_frame("All")
        window.act("win.only-my-code")
        window.point_at_frame("worker", 0.3)
        window.wait_for_text("Only my code")

    def test_large_numbers_get_the_room_they_need(self):
        window = self.start(self.write("large", "main;a 123456789\nmain;b 1\n"))
        window.act("win.show-tables")
        window.wait_for_row("Functions", 0, "123,456,789 samples")
        window.wait_until(lambda: window.area(window.find("123,456,789 samples")).width > 130,
                          "the room")

    def test_export_is_of_the_view(self):
        window = self.open("--focus", "malloc|main", "--invert", "--hide", "^main$")
        window.press("ctrl+e")
        window.choose_file("Export", "ctrl+a", self.folder / "out.folded")
        wait_for((self.folder / "out.folded").exists, "the file")
        self.assertEqual((self.folder / "out.folded").read_text(), "grow;malloc 30\nmalloc 20\n")

    def test_copied_picture_and_commands(self):
        window = self.open("--hide", "'x'|draw")
        window.act("win.copy-picture")
        wait_for(lambda: subprocess.run(["xclip", "-o", "-sel", "clipboard", "-t", "image/png"],
                                        capture_output=True).stdout[:4] == b"\x89PNG", "a picture")
        programs = [Path(os.environ["TAILFIRE_CLI"]).parent, Path(PROGRAM).parent]

        def run_copied(action, start):
            window.act(action)
            wait_for(lambda: read_clipboard().startswith(start), "a command")
            subprocess.run(["bash", "-c", read_clipboard()], cwd=self.folder, check=True, env={
                **os.environ, "PATH": ":".join([*map(str, programs), os.environ["PATH"]])})

        run_copied("win.copy-export-command", "tailfire-cli ")
        picture = (self.folder / "flame-graph.svg").read_text()
        self.assertEqual(["<title>render" in picture, "<title>draw" in picture], [True, False])

        window.press("ctrl+3")
        window.wait_for_frame("render: Total 65", CALLERS)
        run_copied("win.copy-command", "tailfire ")
        window.wait_until(lambda: len(window.find_all("it's a run", "label")) > 2, "a second tab")
        window.wait_for_frame("render: Total 65", CALLERS)
