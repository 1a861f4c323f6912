import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from tools import require

APP = "io.github.tailfire.Tailfire"
ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "data"
BUILT = Path(os.environ["TAILFIRE_BUILD"], "data")
CLI = Path(os.environ["TAILFIRE_CLI"])
needs_window = unittest.skipUnless(os.environ["TAILFIRE_HAS_WINDOW"] == "true",
                                   "this build has no window")


class DesktopFiles(unittest.TestCase):
    def output(self, *command, **environment):
        require(command[0])
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                text=True, env={**os.environ, "LC_ALL": "C", **environment})
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    @needs_window
    def test_desktop_file(self):
        self.assertEqual(self.output("desktop-file-validate", BUILT / f"{APP}.desktop"), "")

    @needs_window
    def test_metainfo(self):
        # The project has no home page to name, which validators from 1.0 on insist on.
        is_old = ": 0." in self.output("appstreamcli", "--version")
        self.output("appstreamcli", "validate", "--no-net", BUILT / f"{APP}.metainfo.xml",
                    *([] if is_old else ["--override=url-homepage-missing=info"]))
        metainfo = ElementTree.parse(BUILT / f"{APP}.metainfo.xml")
        for image in metainfo.iter("image"):
            self.assertTrue((ROOT / "docs/images" / image.text.rsplit("/", 1)[1]).exists())
        self.assertEqual(metainfo.find("releases/release").get("version"),
                         self.output(CLI, "--version").split()[1])

    def test_schema(self):
        self.output("glib-compile-schemas", "--strict", "--dry-run", DATA)

    def test_icons_are_well_formed(self):
        for path in (DATA / "icons").iterdir():
            self.assertTrue(ElementTree.parse(path).getroot().get("viewBox"), path)

    @needs_window
    def test_mime_types_leave_text_and_json_alone(self):
        claimed = re.search("MimeType=(.*);", (BUILT / f"{APP}.desktop").read_text())[1].split(";")
        with tempfile.TemporaryDirectory() as folder:
            packages = Path(folder, "mime", "packages")
            packages.mkdir(parents=True)
            shutil.copy(BUILT / f"{APP}.xml", packages)
            self.output("update-mime-database", packages.parent, XDG_DATA_HOME=folder)

            def find_type(name):
                Path(folder, name).write_text("main;work 1\n")
                return self.output("gio", "info", "-a", "standard::content-type",
                                   Path(folder, name), XDG_DATA_HOME=folder).split()[-1]
            names = ["a.folded", "a.perf", "a.hpl", "a.jaeger.json", "a.otlp.jsonl",
                     "a.otlp.pb", "a.zipkin.json",
                     "a.trace.json", "a.speedscope.json", "a.cpuprofile", "a.pprof", "perf.data",
                     "a.jfr", "a.heapprofile", "a.pftrace", "a.syscap", "callgrind.out.42",
                     "massif.out.42", "dhat.out.42", "a.pstats", "a.tailfire"]
            self.assertEqual([find_type(name) for name in names], claimed)
            self.assertEqual([find_type("a.txt"), find_type("a.json")],
                             ["text/plain", "application/json"])

    def list_commands(self):
        return re.findall(r"^  ([a-z]+) ", self.output(CLI, "--help"), re.MULTILINE)

    def test_manuals_name_every_command_and_option(self):
        manuals = [(DATA / "man/tailfire-cli.1").read_text().replace("\\-", "-"),
                   (ROOT / "docs/command-line.md").read_text()]
        for command in self.list_commands():
            for word in [command, *re.findall(r"--[a-z-]+", self.output(CLI, command, "--help"))]:
                self.assertTrue(all(word in manual for manual in manuals), word)

    def test_man_pages(self):
        self.output("mandoc", "-T", "lint", "-W", "warning", *(DATA / "man").iterdir())

    def test_bash_completion(self):
        def complete(*words):
            script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                      '_tailfire "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
            return self.output("bash", "-c", script, DATA / "completion/tailfire-cli", CLI,
                               *words).split()
        self.assertEqual(complete("ex"), ["explain", "export"])
        self.assertEqual(complete("top", "--hi"), ["--hide", "--hide-module"])
        self.assertEqual(complete("top", "--sort", "=", "t"), ["total"])
        for name in complete("fold", "--format", ""):
            self.assertIn("Usage", self.output(CLI, "fold", "--format", name, "--help"))

    def test_zsh_completion(self):
        # zsh's own helpers work only at a prompt, so these stand-ins print what they are given.
        script = ('_arguments() { print -l -- "$@" }; _describe() { print -l -- ${(P)2} };'
                  'service=tailfire-cli; words=("$@"); CURRENT=$#; file=$0; () { . $file }')

        def complete(*words):
            return self.output("zsh", "-fc", script, DATA / "completion/_tailfire", CLI, *words)
        self.assertEqual(re.findall(r"^(\w+):", complete(""), re.MULTILINE), self.list_commands())
        self.assertRegex(complete("top", "--"), r"\*--sort=\[.*\]:self\|total:\(self total\)")
