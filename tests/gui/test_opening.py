import os
import select
import subprocess

from driver import PROGRAM, WindowTest, read_clipboard, wait_for


class Opening(WindowTest):
    def test_welcome_page_offers_the_examples(self):
        window = self.start()
        window.click(window.find("A Java Service", "list item"))
        window.wait_for_frame("All: Total")
        self.assertEqual(window.title, "shop.hpl.gz")
        window.press("ctrl+w")
        window.wait_for_text("Open a Profile")

    def test_error_page_names_file_and_cause(self):
        path = self.write("<b>notes & more", "Some words.\n")
        window = self.start(path)
        window.wait_for_text("<b>notes & more: not a profile")
        path.write_text("a 2\n")
        window.act("win.reload")
        window.wait_for_frame("All: Total 2 samples")

    def test_warning_bar(self):
        window = self.start(self.write("bad", "a 1\nb 1\nc 1\nd\ne -1\n"))
        window.wait_for_text("bad: skipped 1 line that lacks a stack")
        window.wait_for_text("2 Warnings")

    def test_reload_keeps_the_view_and_survives_failure(self):
        path = self.write("run", "main;big 8\nmain;small;leaf 2\n")
        window = self.start(path)
        window.point_at_frame("small", 0.9)
        window.click_here()
        window.wait_for_frame("small: Total 2 samples")

        path.write_text("other 50\nmain;big 45\nmain;small;leaf 5\n")
        window.press("ctrl+r")
        window.wait_for_frame("small: Total 5 samples")
        window.point_at_frame("leaf", 0.1)

        path.unlink()
        window.press("ctrl+r")
        window.wait_for_text("Could not reload")
        window.wait_for_frame("small: Total 5 samples")

    def test_paste(self):
        window = self.start()
        owner = subprocess.Popen(["xclip", "-quiet", "-selection", "clipboard",
                                  self.write("stacks", "a;b 3\n")],
                                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(owner.wait)
        self.addCleanup(owner.kill)
        wait_for(read_clipboard, "the clipboard")
        window.press("ctrl+v")
        window.wait_for_frame("All: Total 3 samples")

    def test_second_call_opens_a_tab_and_recent_reopens_it(self):
        window = self.start()
        self.write("second_run", "a 1\nb 4\n")
        subprocess.run([PROGRAM, "--focus", "b", "second_run"], cwd=self.folder, check=True)
        window.wait_for_frame("All: Total 4 samples")
        window.press("ctrl+w")
        window.wait_for_text("Open a Profile")

        window.choose("Recent Profiles and More", f"second_run — {self.folder.name}")
        window.wait_for_frame("All: Total 4 samples")
        window.act("win.clear-filters")
        window.wait_for_frame("All: Total 5 samples")

    def test_file_chooser(self):
        window = self.start()
        window.act("win.open")
        window.choose_file("Open Profile", "ctrl+l", self.write("chosen", "a 6"))
        window.wait_for_frame("All: Total 6 samples")

    def test_loading_shows_progress_and_can_be_cancelled(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        window = self.start(pipe)
        with open(pipe, "w") as writer:
            print("a 1", file=writer, flush=True)
            window.wait_for_text("Reading…")
            window.activate("Cancel")
            window.wait_for_text("Open a Profile")

    def test_a_tab_is_closed_while_its_base_is_read(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        window = self.start("--base-input", pipe, self.write("after", "a 1\n"))
        with open(pipe, "wb", buffering=0) as writer:
            window.act("win.close-tab")
            window.wait_for_text("Open a Profile")
            watch = select.poll()
            watch.register(writer, select.POLLERR)
            wait_for(lambda: watch.poll(0), "the pipe to be closed")

    def test_a_base_that_cannot_be_read(self):
        window = self.start("--base-input", self.folder / "absent", self.write("after", "a 1\n"))
        window.wait_for_text("Nothing to Compare With")
        window.wait_for_text("absent: No such file")
        window.press("ctrl+1")
        window.wait_for_frame("All: Total 1 sample")

    def test_other_windows_open(self):
        window = self.start()
        window.act("win.show-help-overlay")
        window.wait_for_text("Open pasted text or files")
