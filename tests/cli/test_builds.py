"""Traces of clang, read as the folder that a build leaves behind."""

import subprocess

from runner import EXAMPLES, PERF, CommandTest
from tools import require

PLANTED = """
template <int N, int M> struct Planted { enum { value = Planted<N - 1, M>::value + 1 }; };
template <int M> struct Planted<0, M> { enum { value = 0 }; };
template <class T> struct Cheap { T member; };
"""


class Builds(CommandTest):
    def test_real_clang_shows_the_planted_template(self):
        require("clang++")
        self.write("build/planted.h", PLANTED)
        sums = "+".join(f"Planted<200, {i}>::value" for i in range(25))
        for name, code in [("a", "Cheap<int> a;"), ("b", "Cheap<char> b;"),
                           ("slow", f"int sum = {sums};")]:
            self.write(f"build/{name}.cpp", f'#include "planted.h"\n{code}\n')
            subprocess.run(["clang++", "-c", "-ftime-trace", "-ftime-trace-granularity=0",
                            f"{name}.cpp"], cwd=self.folder / "build", check=True)

        result = self.json("templates", "build")
        self.assertEqual([(row["name"], row["count"]) for row in result["templates"]],
                         [("Planted", 25 * 201), ("Cheap", 2)])
        self.assertEqual(result["templates"][0]["self"], result["templates"][0]["total"])
        self.assertEqual([(row["name"], row["count"]) for row in result["headers"]],
                         [("./planted.h", 3)])
        self.assertEqual(self.json("info", "build")["units"]["count"], 3)

    def test_slowest_files_against_typical_ones(self):
        build = EXAMPLES / "build"
        self.assertIn("shop::Schema", self.output("templates", build).splitlines()[1])
        typical = self.json("templates", "--percentile", "P50", build)
        self.assertNotIn("shop::Schema", [row["name"] for row in typical["templates"]])
        self.assertEqual(self.json("explain", build)["other"]["units"], 3)

    def test_sort_and_limit(self):
        rows = self.json("templates", "--sort", "count", "--limit", 2, EXAMPLES / "build")
        self.assertEqual([len(rows[kind]) for kind in rows], [2, 2, 2])
        self.assertGreater(rows["templates"][0]["count"], 1000)

    def test_lines_that_end_in_a_number_are_no_profile_among_traces(self):
        self.write("build/a/progress.make", "steps 1\n")
        self.write("build/b.json", '[{"ph":"X","name":"Frontend","ts":0,"dur":5}]')
        self.write("build/c/progress.make", "CMAKE_PROGRESS_2 = 2\n")
        result = self.call("fold", "build")
        self.assertEqual(result.stdout, "Frontend 5\n")
        self.assertIn("skipped 2 files", result.stderr)
        self.assertEqual(self.output("fold", "build/a"), "steps 1\n")

    def test_other_input(self):
        self.assert_fails(1, "compile with clang -ftime-trace", "templates", PERF)
