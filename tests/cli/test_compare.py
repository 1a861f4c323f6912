from xml.etree import ElementTree

import servers
from runner import EXAMPLES, CommandTest

HOTROD = EXAMPLES / "hotrod.json.gz"
SVG = "{http://www.w3.org/2000/svg}"


class Diff(CommandTest):
    def test_two_inputs(self):
        self.write("before", "a 1\ngone 1\n")
        self.write("after", "a 3\nnew 3\n")
        self.assertEqual(self.output("diff", "before", "after"), "a 3 3\ngone 3 0\nnew 0 3\n")
        self.assertEqual(self.output("diff", "--base-input", "before", "--normalize", "none", "-",
                                     stdin="a 3\n"), "a 1 3\ngone 1 0\n")

    def test_two_runs_of_java(self):
        call = ["diff", "--strict", self.write("before", "A$$Lambda$1/0x10.run;f 2\n"),
                self.write("after", "A$$Lambda$7/0x2f.run;f 2\n")]
        apart, merged = self.call(*call), self.call(*call, "--merge-lambdas")
        self.assertEqual(apart.stdout, "A$$Lambda$1/0x10.run;f 2 0\nA$$Lambda$7/0x2f.run;f 0 2\n")
        self.assertIn("--merge-lambdas", apart.stderr)
        self.assertEqual(merged.stdout, "A$$Lambda.run;f 2 2\n")
        self.assertNotIn("lambdas", merged.stderr)

    def test_its_output_opens_as_a_comparison(self):
        text = self.output("diff", "--base", "P50", "--percentile", "P99", "--normalize", "none",
                           HOTROD)
        self.assertEqual(self.output("diff", "--normalize", "none", "-", stdin=text), text)

    def test_needs_a_base(self):
        self.assert_fails(2, "nothing to compare with", "diff", self.write("one", "a 1\n"))


class Explain(CommandTest):
    def test_hotrod_waits_for_its_database(self):
        answer = self.json("explain", "--base", "P50", "--percentile", "P95-100", HOTROD)
        self.assertEqual((answer["base"]["units"], answer["other"]["units"]), (160, 16))
        self.assertEqual(answer["causes"][0]["stack"][-1], "[mysql] SQL SELECT")
        self.assertEqual(round(answer["causes"][0]["share"], 3), 0.986)
        self.assertAlmostEqual(sum(cause["share"] for cause in answer["causes"]), 1)
        self.assertIn("+2.35 s, 98.6% of the gap, in 16 of 16 slow requests",
                      self.output("explain", "--percentile", "P95-100", HOTROD))

    def test_default_tail_is_widened_with_a_note(self):
        for run in range(10):
            self.write(f"runs/{run}", f"main;work 10\nmain;wait {run // 7 * 30}\n")
        result = self.call("explain", "--strict", "runs")
        self.assertEqual(result.returncode, 0)
        self.assertIn("note: P99-100 was widened to hold 3 files", result.stderr)
        self.assertIn("1. wait\n    +30 samples, 100% of the gap, in 3 of 3 files", result.stdout)

    def test_an_inverted_cause_is_named_for_its_callee(self):
        for name, count in ("a", 1), ("b", 9):
            self.write(name, f"app 7 1.0: {count} cycles:\n\t1 f (m)\n\t1 g (m)\n\t1 h (m)\n\n")
        call = "explain", "--normalize=none", "--base-input=a", "b"
        for shape in [], ["--group=thread"]:
            self.assertEqual(self.output(*call, *shape, "--invert"), self.output(*call, *shape))

    def test_one_unit_has_no_bands(self):
        self.assert_fails(1, "only 1 file", "explain", self.write("one", "a 1\n"))

    def test_two_runs_say_what_their_means_hide(self):
        for name, count in ("before/run", 2), ("after/run", 6):
            self.write(name, "".join(f"p 1/1 1.{i}00000: 5 cycles:\n\t1 f (m)\n\n"
                                     for i in range(count)))
        call = "explain", "--base-input", "before/run", "after/run"
        self.assertEqual(self.output(*call).splitlines(), [
            "Too few runs to tell. A and B do not differ.",
            "",
            "A  before/run  2 slices of 100 ms · mean 5 cycles",
            "B  after/run   6 slices of 100 ms · mean 5 cycles",
            "",
            "These are means over 100 ms. In all, A has 10 cycles and B has 30 cycles.",
            "To compare those totals, add --normalize none."])
        self.assertEqual(self.output(*call, "--normalize", "none").splitlines()[:5], [
            "Too few runs to tell. B takes 20 cycles more than A (200%). "
            "It takes five runs on each side to rule out chance.",
            "",
            "A  before/run  10 cycles",
            "B  after/run   30 cycles",
            ""])


class Report(CommandTest):
    def test_files(self):
        self.output("report", "-o", "out/report", HOTROD)
        pages = ["P50", "P95", "P99", "P99-100", "P50vsP95", "P50vsP99", "P95vsP99", "P50vsP99-100"]
        self.assertEqual({path.name for path in (self.folder / "out/report").iterdir()},
                         {f"flame-graph-{page}.cct{end}" for page in pages for end in ("", ".svg")})
        self.assertEqual((self.folder / "out/report/flame-graph-P50vsP99.cct").read_text(),
                         self.output("diff", "--base", "P50", "--percentile", "P99", HOTROD))

        picture = ElementTree.parse(self.folder / "out/report/flame-graph-P50vsP99-100.cct.svg")
        texts = [text.text for text in picture.iter(SVG + "text")]
        self.assertIn("[mysql] SQL SELECT", texts)
        self.assertIn("Only in B", texts)

    def test_explain_says_that_two_inputs_are_merged(self):
        old, new = self.write("old", "a 2\n"), self.write("new", "a 1\n")
        self.assertIn("put --base-input before the first", self.call("explain", old, new).stderr)
        self.assertNotIn("were merged", self.call("explain", "--base-input", old, new).stderr)

    def test_names_stay_text_and_empty_bands_are_skipped(self):
        name = ']]></text><script>alert("&")</script>\uffff'
        self.write("runs/1", f"{name} 1\n")
        self.write("runs/2", f"{name} 2\n")
        result = self.call("report", "-o", "out", "runs")
        self.assertIn("skipped flame-graph-P99-100.cct:", result.stderr)

        picture = ElementTree.parse(self.folder / "out/flame-graph-P50.cct.svg")
        self.assertEqual(len(list(picture.iter(SVG + "script"))), 1)
        self.assertIn(name.replace("\uffff", "\ufffd"),
                      [text.text for text in picture.iter(SVG + "text")])

    def test_unwritable_folder(self):
        self.assert_fails(1, "cannot write file/out", "report", "-o",
                          self.write("file", "") + "/out", HOTROD)


class Requests(CommandTest):
    def write_requests(self, name, durations):
        return self.write(name, servers.as_file({
            f"t{number}": [("get" if duration else "ping", 1, duration),
                           ("query", 1, duration // 4)]
            for number, duration in enumerate(durations)}))

    def test_info_describes_what_the_options_leave(self):
        self.write_requests("in", [400, 100, 300, 200])
        for options, count, median, total in [
                ([], 4, 200, 1000), (["--percentile", "P50-100"], 2, 300, 700),
                (["--only", "t1"], 1, 100, 100), (["--mean"], 4, 200, 250),
                (["--focus", "query"], 4, 200, 250)]:
            info = self.json("info", *options, "in")
            self.assertEqual((info["units"]["count"], info["units"]["percentiles"]["P50"],
                              info["total"]), (count, median, total), options)

    def test_the_gate_says_that_the_counts_differ(self):
        files = self.write_requests("a", [100] * 10), self.write_requests("b", [100] * 20)
        result = self.call("diff", "--fail-above", "5", *files)
        self.assertEqual(result.returncode, 3)
        self.assertIn("the counts differ: 20 requests against 10 requests", result.stderr)
        result = self.call("diff", "--fail-above", "5", "--normalize", "mean", *files)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_choosing_an_endpoint_is_a_note(self):
        result = self.call("fold", "--strict", "--operation", "get",
                           self.write_requests("in", [100, 0]))
        self.assertEqual(result.returncode, 0)
        self.assertIn("note: in: skipped 1 trace without the chosen", result.stderr)
