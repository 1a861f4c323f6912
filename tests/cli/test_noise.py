"""What explain and the gate say of changes that may be chance."""

import random

from runner import PERF, CommandTest
from shop import Shop


class Runs(CommandTest):
    def record(self, name, seed, count=5, grow=lambda stack: 1, stacks=None):
        """Each run has noise of its own as a whole, and in each stack."""
        generator = random.Random(seed)
        stacks = stacks or [f"main;part{i % 7};f{i}" for i in range(100)]
        for run in range(count):
            luck = generator.gauss(1, 0.01)
            self.write(f"{name}/{run}", "".join(
                f"{stack} {90000 / (i + 3) * luck * grow(stack) * generator.gauss(1, 0.02):.0f}\n"
                for i, stack in enumerate(stacks)))
        return name

    def compare(self, count=5, **settings):
        """The arguments for a second set of runs against a first."""
        return ["--base-input", self.record(f"a{count}", 1, count, stacks=settings.get("stacks")),
                self.record(f"b{count}", 2, count, **settings)]

    def test_at_most_2_of_100_equal_sets_differ(self):
        n_alarms = 0
        for seed in range(100):
            answer = self.json("explain", "--base-input", self.record("a", seed),
                               self.record("b", seed + 100))
            n_alarms += any(each["beyond_noise"]
                            for each in [answer, *answer["causes"], *answer["functions"]])
        self.assertLessEqual(n_alarms, 2)

    def test_equal_sets_name_no_cause(self):
        text = self.output("explain", *self.compare())
        self.assertTrue(text.startswith("No difference beyond noise. "), text)
        self.assertRegex(text, r"\d+ changes may be chance")
        self.assertNotRegex(text, r"\bf\d| 1\. ")

    def test_a_real_change_is_named_first(self):
        call = self.compare(grow=lambda stack: 2 if stack.endswith(";f3") else 1)
        answer = self.json("explain", *call)
        self.assertTrue(answer["beyond_noise"])
        self.assertEqual([cause["stack"][-1] for cause in answer["causes"]
                          if cause["beyond_noise"]],
                         ["f3"])
        self.assertRegex(self.output("explain", *call), r"^\d\.\d% slower\. .* beyond noise")

    def test_a_real_cause_is_listed_although_the_gap_is_noise(self):
        call = self.compare(grow=lambda stack: 1.5 if stack.endswith(";f20") else 1)
        answer = self.json("explain", *call)
        self.assertIs(answer["beyond_noise"], False)
        self.assertEqual([cause["stack"][-1] for cause in answer["causes"]
                          if cause["beyond_noise"]],
                         ["f20"])

    def test_scattered_paths_are_added_up(self):
        stacks = [f"main;f{i};{'malloc' if i > 30 else 'work'}" for i in range(100)]
        call = self.compare(stacks=stacks, grow=lambda stack: 1.3 if "malloc" in stack else 1)
        [function] = self.json("explain", *call)["functions"]
        self.assertEqual((function["name"], function["paths"], function["beyond_noise"]),
                         ("malloc", 69, True))
        self.assertIn("malloc, over 69 call paths: +", self.output("explain", *call))

    def test_four_against_four_are_too_few(self):
        call = self.compare(4, grow=lambda stack: 2)
        answer = self.json("explain", *call)
        self.assertEqual([answer["beyond_noise"], answer["causes"][0]["beyond_noise"]],
                         [None, None])
        self.assertTrue(self.output("explain", *call).startswith("Too few runs to tell. "))

    def test_slices_of_one_recording_are_no_runs(self):
        self.assertIsNone(self.json("explain", "--base-input", PERF, PERF)["beyond_noise"])

    def test_the_gate_tells_noise_from_growth(self):
        for command in "diff", "explain":
            gate = [command, "--fail-above", "0.1"]
            slightly = self.compare(grow=lambda stack: 1.01)
            result = self.call(*gate, *slightly)
            self.assertEqual(result.returncode, 3)
            self.assertIn("within noise", result.stderr)
            self.assertEqual(self.call(*gate, "--beyond-noise", *slightly).returncode, 0)

            result = self.call(*gate, "--beyond-noise", *self.compare(grow=lambda stack: 1.2))
            self.assertEqual(result.returncode, 3)
            self.assertNotIn("noise", result.stderr)

            result = self.call(*gate, "--beyond-noise", *self.compare(2, grow=lambda stack: 2))
            self.assertEqual(result.returncode, 0)
            self.assertIn("too few runs to tell, so this check cannot fail", result.stderr)
            self.assert_fails(2, "needs --fail-above", command, "--beyond-noise", *slightly)


class Requests(CommandTest):
    def test_files_of_requests_are_runs(self):
        """Among their requests, the luck of a run would look like a real change."""
        generator = random.Random(4)
        for index in range(10):
            luck = generator.gauss(1, 0.05)
            (self.folder / "ab"[index % 2]).mkdir(exist_ok=True)
            shop = Shop(index, lambda own: luck * own.lognormvariate(0, 0.05))
            shop.share_of_health_checks = 0
            shop.write(self.folder / "ab"[index % 2] / str(index), 300)
        self.assertIs(self.json("explain", "--merge-ids", "--base-input", "a", "b")["beyond_noise"],
                      False)

    def test_bands_have_causes_calls_and_attributes_but_no_tested_gap(self):
        class ManyQueries(Shop):
            def query(self):
                return Shop.query(self)[:1] * (30 if self.tenant == "big" else 2)
        traces = ManyQueries(1).write(self.folder / "traces")
        result = self.call("explain", "--merge-ids", traces)
        self.assertIn("warning: A and B hold different endpoints", result.stderr)

        call = ["explain", "--merge-ids", "--endpoint", "GET /users/{id}/orders", traces]
        answer = self.json(*call)
        self.assertIsNone(answer["beyond_noise"])
        self.assertEqual((answer["causes"][0]["calls"], answer["causes"][0]["beyond_noise"]),
                         ({"base": 2, "other": 30}, True))
        self.assertEqual(answer["attributes"],
                         [{"key": "tenant", "value": "big", "base": 0, "other": 1}])
        self.assertEqual(self.call(*call).stderr, "")
