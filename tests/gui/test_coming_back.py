"""Saved views, recent profiles and closed tabs."""

import subprocess

from driver import PROGRAM, WindowTest

PROFILE = "main;draw 5\nmain;parse 3\nmain;parse;read 2\n"


class ComingBack(WindowTest):
    def open_and_wander(self, **settings):
        window = self.start("--hide", "read", self.write("run", PROFILE), **settings)
        window.wait_for_frame("All")
        window.press("ctrl+f")
        window.type("pars")
        window.press("Return")
        window.wait_for_frame("parse: Total 5 samples")
        return window

    def expect_the_same_place(self, window):
        window.wait_for_frame("parse: Total 5 samples")
        window.wait_for_text("Hide read")
        window.wait_for_text("1 of 1 frame")

    def test_a_saved_view_opens_and_tells_of_its_input(self):
        window = self.open_and_wander()
        saved = self.folder / "run.tailfire"
        window.press("ctrl+s")
        window.choose_file("Save View", "ctrl+a", saved)
        window.wait_until(saved.exists, "the file")

        window.act("win.close-tab")
        subprocess.run([PROGRAM, saved], check=True)
        self.expect_the_same_place(window)

        self.write("run", PROFILE + "main 1\n")
        subprocess.run([PROGRAM, saved], check=True)
        window.wait_for_text("Changed or replaced since: run")

        (self.folder / "run").unlink()
        subprocess.run([PROGRAM, saved], check=True)
        window.wait_for_text("run” is gone")

    def test_a_view_asks_before_it_downloads(self):
        address = "http://jaeger.invalid/search?service=shop"
        text = f"[Tailfire View]\nVersion=1\n[Inputs]\nLocations={address};\n"
        window = self.start()
        subprocess.run([PROGRAM, self.write("sent.tailfire", text)], check=True)
        window.wait_for_text(address)
        self.assertNotIn("win.reload", window.enabled_actions())

    def test_a_closed_tab_and_a_recent_profile(self):
        window = self.open_and_wander()
        window.press("ctrl+w")
        window.wait_for_text("Recent")
        window.press("ctrl+shift+t")
        self.expect_the_same_place(window)

        window.press("ctrl+w")
        window.click(window.find("run", "label"))
        self.expect_the_same_place(window)

    def test_the_last_tabs(self):
        kept = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(self.folder)}
        self.open_and_wander(environment=kept).close()

        window = self.start(environment=kept)
        window.activate("Restore the Last Tabs")
        self.expect_the_same_place(window)
