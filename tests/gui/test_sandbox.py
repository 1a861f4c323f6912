"""The installed Flatpak. flatpak/test-offline runs these; anywhere else they are skipped."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from driver import EXAMPLES, PROGRAM, WindowTest, find_x_windows, wait_for, walk, pyatspi

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
import sender  # noqa: E402
import targets  # noqa: E402
from recorder import RECORD, build, perf, record  # noqa: E402
from symbol_server import record_stripped, start_debuginfod  # noqa: E402

APP = "io.github.tailfire.Tailfire"

# The libraries of GNOME's platform that the programs may link, by the definitions of GNOME 51 and
# of the Freedesktop SDK. The stand-in has more, which came along with Debian's packages.
PLATFORM = {"ld-linux-x86-64", "ld-linux-aarch64", "libc", "libm", "libglib-2.0", "libgobject-2.0",
            "libgio-2.0", "libcairo", "libpango-1.0", "libpangocairo-1.0", "libgraphene-1.0",
            "libgtk-4", "libadwaita-1", "libgtksourceview-5", "libsoup-3.0", "libcurl", "libelf",
            "libdw", "libz", "liblzma", "libzstd", "libgmodule-2.0"}


def run(program, *arguments, **settings):
    return subprocess.run(["flatpak", "run", f"--command={program}", APP, *map(str, arguments)],
                          capture_output=True, text=True, **settings)


def answer_portal(window, title, key, text):
    """As Window.choose_file(), for the file dialog of a portal, which is another program."""
    def find_entry():
        window.press(key)
        return [node for application in pyatspi.Registry.getDesktop(0)
                if "portal" in application.name for node in walk(application)
                if node.getRoleName() == "text" and node.getState().contains(pyatspi.STATE_FOCUSED)]

    def is_answered():
        window.settle(1)
        if not find_x_windows("--name", f"^{title}$"):
            return True
        window.press("Return")

    window.wait_for_dialog(title)
    wait_for(find_entry, "the name")[-1].queryEditableText().setTextContents(str(text))
    wait_for(is_answered, f"the dialog “{title}” to close")
    window.wait_for_focus()


@unittest.skipUnless(PROGRAM == "flatpak", "only flatpak/test-offline has a Flatpak to test")
class Sandbox(WindowTest):
    def setUp(self):
        super().setUp()
        self.traces = shutil.copy(EXAMPLES / "hotrod.json.gz", self.folder)

    def test_command_line_reads_files_and_standard_input(self):
        self.assertIn("98.3% of the gap",
                      run("tailfire-cli", "explain", "hotrod.json.gz", cwd=self.folder).stdout)
        self.assertEqual(run("tailfire-cli", "fold", "-", input="a 1\na 2\n").stdout, "a 3\n")

    def test_refused_write_names_a_remedy_that_works(self):
        arguments = "tailfire-cli", "report", "-o", self.folder / "out", self.traces
        refusal = run(*arguments)
        self.assertEqual(refusal.returncode, 1)
        remedy = refusal.stderr.split("allow it with: ")[1]

        self.addCleanup(subprocess.run, ["flatpak", "override", "--user", "--reset", APP])
        subprocess.run(remedy, shell=True, check=True)
        self.assertEqual(run(*arguments).returncode, 0)
        self.assertTrue((self.folder / "out" / "flame-graph-P50.cct.svg").exists())

    def test_symbols_come_from_the_host(self):
        """zsh lies under the host's /usr, and the runtime has none."""
        folded = run("tailfire-cli", "fold", record(self.folder, build(self.folder), "-g")).stdout
        self.assertIn("shop::descend;shop::grind<int>", folded)

        perf(self.folder, *RECORD, "-o", "host", "zsh", "-fc", "repeat 300000 (( i++ ))",
             check=True)
        self.assertIn("zhalloc", run("tailfire-cli", "fold", self.folder / "host").stdout)

    def test_symbols_are_downloaded(self):
        path = record_stripped(self.folder)
        servers = {"DEBUGINFOD_URLS": start_debuginfod(self, self.folder), "no_proxy": "127.0.0.1"}
        result = run("tailfire-cli", "fold", "--debuginfod", path, env={**os.environ, **servers})
        self.assertIn("shop::grind<int>", result.stdout, result.stderr)

    def test_every_library_is_brought_along_or_in_the_platform(self):
        files = Path(subprocess.check_output(["flatpak", "info", "--show-location", APP],
                                             text=True).strip()) / "files"
        libraries = list(files.glob("lib/*.so*"))
        sections = subprocess.check_output(["readelf", "-d", *files.glob("bin/*"), *libraries],
                                           text=True)
        needed = set(re.findall(r"NEEDED.*\[(.+?)\.so", sections))
        self.assertIn("libcjson", needed)
        self.assertEqual(needed - PLATFORM - {path.name.split(".so")[0] for path in libraries},
                         set())

    def test_instructions_are_decoded(self):
        window = self.start("run", APP, "--function", "shop::grind<int>",
                            record(self.folder, build(self.folder), "-g"))
        window.act("win.show-instructions")
        window.wait_for_text("divq")

    def test_a_saved_view_opens_and_is_kept(self):
        saved = self.write("hotrod.tailfire", "[Tailfire View]\nVersion=1\n[Inputs]\n"
                           "Locations=./hotrod.json.gz;\n[Options]\nhide=redis;\n")
        call = "run", "--env=GSETTINGS_BACKEND=keyfile", APP
        window = self.start(*call, saved)
        window.wait_for_text("Hide redis")
        window.find("Flame graph")
        self.assertEqual(window.close(), (0, ""))

        window = self.start(*call)
        window.activate("Restore the Last Tabs")
        window.wait_for_text("Hide redis")

    def test_a_view_is_saved_and_opened_through_the_portal(self):
        window = self.start("run", APP, "--hide", "redis", self.traces)
        window.wait_for_text("Hide redis")
        window.press("ctrl+s")
        answer_portal(window, "Save View", "ctrl+a", "mine.tailfire")
        wait_for((self.folder / "mine.tailfire").exists, "the file beside the profile")

        window.press("ctrl+s")
        answer_portal(window, "Save View", "ctrl+a", "bare")
        window.wait_for_text("must end in “.tailfire”")
        window.press("Escape")
        window.act("win.close-tab")

        (self.folder / "moved").mkdir()
        for name in "mine.tailfire", "hotrod.json.gz":
            (self.folder / name).rename(self.folder / "moved" / name)
        window.press("ctrl+o")
        answer_portal(window, "Open Profile", "ctrl+l", self.folder / "moved/mine.tailfire")
        window.wait_for_text("Hide redis")
        window.find("Flame graph B")

    def test_a_picture_is_exported_through_the_portal(self):
        window = self.start("run", APP, self.traces)
        window.wait_for_text("mysql: SQL SELECT takes")
        window.press("ctrl+e")
        answer_portal(window, "Export", "ctrl+a", self.folder / "out.svg")
        wait_for((self.folder / "out.svg").exists, "the file")
        self.assertIn("SQL SELECT", (self.folder / "out.svg").read_text())

    def test_hidden_path_is_explained(self):
        self.assertIn("sandbox hides that folder", run("tailfire-cli", "fold", "/var/log/x").stderr)
        self.assertIn("/run/host/usr/x", run("tailfire-cli", "fold", "/usr/x").stderr)

    def test_host_programs_cannot_be_started(self):
        refusal = run("flatpak-spawn", "--host", "true")
        self.assertNotEqual(refusal.returncode, 0)
        self.assertIn("Portal call failed", refusal.stderr)

    def test_refused_recording_names_a_remedy_that_works(self):
        program = targets.build_c(self.folder)
        out = Path.home() / ".var" / "app" / APP / "cache" / "out"
        record = "tailfire-cli", "record", "-o", out, "--duration", "2"
        self.addCleanup(subprocess.run, ["flatpak", "override", "--user", "--reset", APP])
        subprocess.run(run(*record, "--", program).stderr.split("again: ")[1], shell=True,
                       check=True)

        self.assertEqual(run(*record, "--", "sh", "-c", '"$0" & wait', program).stderr, "")
        self.assertIn("main;planted_hot", run("tailfire-cli", "fold", out).stdout)
        self.assertEqual(targets.list_processes(program), [])

        jvm = targets.start_jvm(self, self.folder)
        self.assertEqual(run(*record, "--jvm", jvm.pid).stderr, "")
        self.assertIn("Burner.plantedHot", run("tailfire-cli", "fold", out).stdout)

    def test_desktop_files_are_exported(self):
        exports = Path(os.environ["FLATPAK_USER_DIR"]) / "exports" / "share"
        for path in (f"applications/{APP}.desktop", f"mime/packages/{APP}.xml",
                     f"icons/hicolor/scalable/apps/{APP}.svg"):
            self.assertTrue((exports / path).exists(), path)

    def test_window_opens_on_the_finding(self):
        window = self.start("run", APP, self.traces)
        window.wait_for_text("mysql: SQL SELECT takes")
        window.find("Flame graph B")

    def test_traces_are_received(self):
        window = self.start("run", APP, "--receive", "--port", "0")
        window.wait_for_text("Waiting for Traces")
        address = re.search(r"ENDPOINT=(\S+)", " ".join(window.texts()))[1]
        spans = sender.make_spans(0, 1000, slow_every=17)
        sender.post(address, sender.as_protobuf(spans), sender.PROTOBUF)
        window.wait_for_text("shop: query takes")
