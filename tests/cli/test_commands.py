import csv
import io

from locales import use_locale
from runner import EXAMPLES, PERF, CommandTest


class Fold(CommandTest):
    def test_a_file_without_the_metric_is_named(self):
        files = self.write("run.txt", "p 1 1.000000: 5 cycles:\n\t1 f (/a)\n"), self.write(
            "old.folded", "g 2\n")
        cycles = self.call("fold", "--strict", "--metric", "cycles", *files)
        self.assertEqual(cycles.stdout, "f 5\n")
        self.assertRegex(cycles.stderr, r"note: left out for lack of the metric .*: old.folded\n$")
        samples = self.call("fold", "--metric", "samples", *files)
        self.assertEqual((samples.stdout, samples.stderr), ("f 1\ng 2\n", ""))

    def test_inputs_merge_and_options_stand_anywhere(self):
        self.write("runs/1", "main;größe 1\n")
        self.write("-b", "main;größe 2\nmain;x 8\n")
        self.assertEqual(
            self.output("fold", "runs", "--focus", "größe", "-", "--", "-b", stdin="größe 4\n"),
            "größe 7\n")

    def test_java_example(self):
        lines = self.output("fold", EXAMPLES / "shop.hpl.gz").splitlines()
        self.assertEqual(lines, sorted(lines, key=str.encode))
        self.assertEqual(sum(int(line.rsplit(" ", 1)[1]) for line in lines),
                         self.json("info", EXAMPLES / "shop.hpl.gz")["samples"])


class Info(CommandTest):
    def test_json(self):
        info = self.json("info", PERF)
        self.assertEqual((info["format"], info["files"], info["samples"], info["warnings"]),
                         ("perf-script", 1, 323, []))
        self.assertEqual(info["metrics"][0], {"name": "cpu-clock", "unit": "nanoseconds",
                                              "total": 323971907, "samples": 323, "default": True})
        self.assertEqual([(thread["name"], thread["samples"]) for thread in info["threads"]],
                         [("shop", 8), ("io worker 1", 152), ("io worker 2", 163)])
        self.assertEqual([process["id"] for process in info["processes"]], ["3368"])

    def test_table_has_real_units(self):
        text = self.output("info", PERF)
        self.assertRegex(text, r"cpu-clock +324 ms")
        self.assertRegex(text, r"io worker 2 +3371 +163 +163 ms +50\.5%")


class Top(CommandTest):
    def test_json_is_exact_and_complete(self):
        text = "".join(f"main;f{i} 1\n" for i in range(30)) + "main 9007199254740993\n"
        functions = self.json("top", "-", stdin=text)["functions"]
        self.assertEqual(len(functions), 31)
        self.assertEqual(functions[0], {"name": "main", "module": "", "self": 9007199254740993,
                                        "total": 9007199254741023})

    def test_sort_and_limit(self):
        functions = self.json("top", "--sort", "total", "--limit", 1, "-",
                              stdin="a;b 2\na;c 1\n")["functions"]
        self.assertEqual([function["name"] for function in functions], ["a"])

    def test_csv_holds_no_formulas(self):
        text = self.output("top", "--csv", "-", stdin='=1+1 3\nf("a,b") 2\n-[A b:] 1\n')
        self.assertEqual([row[0] for row in csv.reader(io.StringIO(text))],
                         ["name", "'=1+1", 'f("a,b")', "'-[A b:]"])

    def test_table(self):
        self.assertRegex(self.output("top", PERF).splitlines()[1], r"126 ms +39\.0% .* shop +spin$")


class DecimalComma(CommandTest):
    def test_words_are_translated_and_numbers_are_not(self):
        german = use_locale("de_DE", self.folder)
        traces = EXAMPLES / "hotrod.json.gz"
        self.assertIn("+3.74 s, 98.3\u00a0% des Abstands",
                      self.output("explain", traces, env=german))
        self.assertEqual(self.json("explain", traces, env=german), self.json("explain", traces))
        self.assertEqual(self.output("fold", "--min-percent", "0.5", "-", stdin="a 1234.5\n",
                                     env=german), "a 1234.5\n")
        span = '{"spans":[{"spanID":"1","operationName":"a","startTime":0,"duration":1.5e3}]}'
        self.assertEqual(self.output("fold", "-", stdin=span, env=german),
                         "[unknown_service] a 1500\n")


class Help(CommandTest):
    def test_version(self):
        self.assertRegex(self.output("--version"), r"^tailfire-cli \d+\.\d+\.\d+\n$")

    def test_every_command_lists_the_shared_options(self):
        lines = self.output("--help").splitlines()
        commands = [line.split()[0] for line in lines if line.startswith("  ")]
        self.assertIn("fold", commands)
        for command in set(commands) - {"record", "fetch", "receive"}:
            self.assertIn("--exclude-thread", self.output(command, "--help"))
