"""Exports, as the tools that they are meant for read them."""

import os
import re
import struct
import subprocess
from xml.etree import ElementTree

from runner import EXAMPLES, PERF, CommandTest
from tools import require

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "]]></text><script>alert(1)</script>&\"'"


class OtherTools(CommandTest):
    def run_tool(self, *arguments):
        result = subprocess.run(arguments, cwd=self.folder, capture_output=True, encoding="utf-8",
                                env={**os.environ, "HOME": str(self.folder)}, check=True)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def top(self, *arguments):
        """By name; the functions of this profile that share one are left out."""
        rows = self.json("top", *arguments)["functions"]
        names = [row["name"] for row in rows]
        return {row["name"]: (row["self"], row["total"]) for row in rows
                if names.count(row["name"]) == 1}

    def annotate(self, *options):
        text = self.run_tool("callgrind_annotate", "--auto=no", "--threshold=100",
                             "--show=cpu-clock", "--show-percs=no", *options, "callgrind.out")
        rows = re.findall(r"^ *([\d,]+) +\[[^ ]*\]:(.*?)(?: \[[^ ]*\])?$", text, re.MULTILINE)
        total = re.search(r"([\d,]+) +PROGRAM TOTALS", text)[1]
        return int(total.replace(",", "")), [(name, int(cost.replace(",", "")))
                                             for cost, name in rows]

    def test_callgrind_annotate_has_the_numbers_of_top(self):
        require("callgrind_annotate")
        view = ["--thread", "io*", "--strip-templates", PERF]
        self.output("export", "-o", "callgrind.out", *view)
        total, selves = self.annotate()
        totals = dict(self.annotate("--inclusive=yes")[1])
        self.assertEqual(total, self.json("top", *view)["total"])
        self.assertTrue(any(name.endswith("'2") for name in totals), "the profile has recursion")
        for name, weights in self.top(*view).items():
            own = sum(cost for level, cost in selves if re.sub(r"'\d+$", "", level) == name)
            self.assertEqual((own, totals[name]), weights, name)

    def test_go_tool_pprof_has_the_numbers_of_top(self):
        require("go")
        self.output("export", "-o", "out.pb.gz", PERF)
        text = self.run_tool("go", "tool", "pprof", "-top", "-symbolize=none", "-unit=ns",
                             "-nodefraction=0", "out.pb.gz")
        rows = {name: (int(own), int(total)) for own, total, name in re.findall(
            r"^ *(\d+)(?:ns)? +\S+% +\S+% +(\d+)ns +\S+% +(.*)$", text, re.MULTILINE)}
        expected = self.top(PERF)
        self.assertGreater(len(expected), 50)
        self.assertEqual({name: rows[name] for name in expected}, expected)


class Pictures(CommandTest):
    def test_names_stay_text(self):
        self.output("export", "-o", "a.svg", "--title", HOSTILE, self.write("in", f"{HOSTILE} 1"))
        picture = ElementTree.parse(self.folder / "a.svg")
        self.assertEqual(len(list(picture.iter(SVG + "script"))), 1)
        self.assertEqual(picture.find(".//*[@id='title']").text, HOSTILE)
        self.assertIn(HOSTILE, [title.text.split("\n")[0] for title in picture.iter(SVG + "title")])

    def test_opens_again(self):
        stacks = "main 7\nmain;a<b> 1234567\nmain;c 7654321.5\n"
        self.output("export", "-o", "a.svg", self.write("in", stacks))
        self.assertEqual(self.output("fold", "a.svg"), stacks)

    def test_comparison_does_not_pass_for_a_profile(self):
        self.output("export", "-o", "a.svg", "--base", "P50", "--percentile", "P95-100",
                    EXAMPLES / "hotrod.json.gz")
        self.assert_fails(1, "a comparison", "fold", "a.svg")

    def test_side_by_side(self):
        picture = ElementTree.fromstring(self.output(
            "export", "-o", "-", "--to", "svg", "--side-by-side", "--base", "P50", "--percentile",
            "P95-100", "--mean", EXAMPLES / "hotrod.json.gz"))
        roots = [graph[0][2].text for graph in picture.findall("*[@class='frames']")]
        self.assertEqual(roots, ["All · 701 ms", "All · 3.09 s"])

    def test_png_and_pdf(self):
        self.write("in", "main;work 3\n")
        self.output("export", "-o", "a.PNG", "--width", 640, "--icicle", "in")
        self.assertEqual(struct.unpack(">4s12xI", (self.folder / "a.PNG").read_bytes()[:20]),
                         (b"\x89PNG", 640))
        self.output("export", "-o", "a.pdf", "in")
        self.assertRegex((self.folder / "a.pdf").read_bytes(), rb"(?s)^%PDF.*/Font.*%%EOF")

    def test_a_failure_leaves_the_earlier_file(self):
        self.write("a.png", "earlier")
        self.write("deep", ";".join(["f"] * 3000) + " 1\n")
        self.assert_fails(1, "limit the depth", "export", "-o", "a.png", "deep")
        self.assertEqual((self.folder / "a.png").read_text(), "earlier")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.png", "deep"])


class Files(CommandTest):
    def test_links_and_modes_stay(self):
        os.chmod(self.folder / self.write("real.folded", "earlier"), 0o600)
        os.symlink("real.folded", self.folder / "link.folded")
        self.output("export", "-o", "link.folded", self.write("in", "a 1\n"))
        self.assertEqual((self.folder / "real.folded").read_text(), "a 1\n")
        self.assertEqual((self.folder / "real.folded").stat().st_mode & 0o777, 0o600)

    def test_a_pipe_is_written_to(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.output("export", "-o", "pipe", "--to", "folded", self.write("in", "a 1\n"))
        self.assertEqual(os.read(reader, 100), b"a 1\n")

    def test_wrong_calls(self):
        self.assert_fails(2, "choose one with --to", "export", "-o", "out", PERF)
        self.assert_fails(2, "is not one of svg, png", "export", "-o", "-", "--to", "gif", PERF)
        self.assert_fails(2, "--width", "export", "-o", "a.svg", "--width", 3, PERF)


class Gate(CommandTest):
    def test_growth_of_the_total(self):
        inputs = [self.write("before", "a 1000\n"), self.write("after", "a 1000\nb 25\n")]
        self.output("diff", "--fail-above", "2.5", *inputs)
        result = self.call("diff", "--fail-above", "2.4%", *inputs)
        self.assertEqual((result.returncode, len(result.stdout.splitlines())), (3, 2))
        self.assertIn("grown by 2.5%", result.stderr)
        self.assert_fails(2, "not a percentage", "diff", "--fail-above", "2,5", *inputs)

    def test_a_run_that_is_as_busy_for_twice_as_long(self):
        for name, count in ("before", 2), ("after", 4):
            self.write(name, "".join(f"p 1/1 1.{i}00000: 5 cycles:\n\t1 f (m)\n\n"
                                     for i in range(count)))
        for command in "diff", "explain":
            call = command, "--fail-above", 50, "--base-input", "before", "after"
            self.assertEqual(self.call(*call).returncode, 3)
            self.output(*call, "--normalize", "mean")
        self.assertIn("A is scaled to B. In all, A has 10 cycles and B has 20 cycles.",
                      self.output("export", "-o", "-", "--to", "svg", *call[3:]))

    def test_bands_compare_their_means(self):
        for command in ("diff", "explain"):
            call = [command, "--base", "P50", "--percentile", "P95-100",
                    EXAMPLES / "hotrod.json.gz"]
            self.assertEqual([self.call(*call, "--fail-above", limit).returncode
                              for limit in (300, 400)], [3, 0])


class Targets(CommandTest):
    def test_an_input_is_not_replaced(self):
        self.write("runs/a.folded", "main;a 1\n")
        self.write("base", "main;a 2\n")
        (self.folder / "link.folded").symlink_to("base")
        for target, *inputs in [["runs/a.folded", "./runs/a.folded"], ["runs/a.folded", "runs"],
                                ["link.folded", "--base-input", "base", "runs"]]:
            self.assert_fails(1, "it is an input", "export", "--invert", "-o", target, *inputs)
        with open(self.folder / "base") as source:
            process = self.start("export", "-o", "link.folded", "-", stdin=source)
            self.assertIn("it is an input", process.communicate()[1])
        self.assertEqual(self.output("fold", "runs", "base"), "main;a 3\n")

    def test_a_read_only_file_is_not_replaced(self):
        self.write("kept.folded", "old 1\n")
        (self.folder / "kept.folded").chmod(0o444)
        self.assert_fails(1, "read-only", "export", "-o", "kept.folded", self.write("in", "a 1\n"))
        self.assertEqual(self.output("fold", "kept.folded"), "old 1\n")
