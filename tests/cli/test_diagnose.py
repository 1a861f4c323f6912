"""Plants each kind of cause in generated traces, and expects diagnose to name it, and only it."""

import json
import random

from runner import EXAMPLES, PERF, CommandTest
from shop import CLIENT, SERVER, START, Shop, Span, encode, write_traces

ORDERS = {"service": "gateway", "operation": "GET /users/{id}/orders"}


class ManyQueries(Shop):
    def query(self):
        return [span for _ in range(20 if self.tenant == "big" else 1) for span in Shop.query(self)]


class StallingPod(Shop):
    def query(self):
        stalls = self.pod == "pod-b" and self.happens(0.1)
        return [Span("orders", "SELECT items", self.takes(200 if stalls else 4), kind=CLIENT)]


class CacheMiss(Shop):
    def query(self):
        hits = not self.happens(0.04)
        lookup = Span("orders", "GET cache", self.takes(0.5), kind=CLIENT, hit=hits)
        return [lookup] if hits else [lookup, Span("orders", "SELECT all", self.takes(90))]


class BusyCode(Shop):
    def render(self):
        return self.takes(150 if self.tenant == "big" else 2)


class SlowNetwork(Shop):
    def travel(self, service):
        return self.takes(40 if service == "prices" and self.progress >= 0.8 else 0.4)


class Retries(Shop):
    def price(self):
        if self.tenant != "big":
            return Shop.price(self)
        attempt = Span("prices", "GET /price", self.takes(5), kind=SERVER, fails=True)
        return [self.call("orders", attempt), 100_000, *Shop.price(self)]


class Timeouts(Shop):
    def price(self):
        if self.tenant != "big":
            return Shop.price(self)
        return [self.call("orders", Span("prices", "GET /price", 500_000, kind=SERVER, fails=True))]


class DiagnoseTest(CommandTest):
    def diagnose(self, shop, *arguments, count=1000):
        return self.json("diagnose", *arguments, shop.write(self.folder / "traces", count))

    def assert_cause(self, finding, service, operation, mechanism, attribute=None):
        self.assertEqual((finding["service"], finding["operation"], finding["mechanism"]),
                         (service, operation, mechanism))
        named = [(each["key"], each.get("value")) for each in finding["attributes"]]
        self.assertEqual(named[:1], [attribute] if attribute else [])


class Causes(DiagnoseTest):
    planted = [(ManyQueries, "orders", "SELECT items", "more-calls", ("tenant", "big")),
               (StallingPod, "orders", "SELECT items", "slower-calls", ("pod", "pod-b")),
               (CacheMiss, "orders", "SELECT all", "more-calls", ("hit", "false")),
               (BusyCode, "orders", "GET /orders", "own-time", ("tenant", "big")),
               (SlowNetwork, "prices", "GET /price", "link", None),
               (Retries, "prices", "GET /price", "errors", ("tenant", "big")),
               (Timeouts, "prices", "GET /price", "errors", ("tenant", "big"))]

    def test_each_kind_is_found_alone(self):
        for seed in range(3):
            for fault, *cause in self.planted:
                with self.subTest(fault=fault.__name__, seed=seed):
                    answer = self.diagnose(fault(seed))
                    [finding] = answer["findings"]
                    self.assert_cause(finding, *cause)
                    self.assertEqual((answer["verdict"], answer["services"], finding["endpoints"]),
                                     ("found", [cause[0]], [ORDERS]))

    def test_each_kind_is_found_against_a_base(self):
        base = Shop(9).write(self.folder / "base")
        for fault, *cause in self.planted:
            with self.subTest(fault=fault.__name__):
                finding = self.diagnose(fault(1), "--base-input", base)["findings"][0]
                self.assert_cause(finding, *cause)

    def test_two_causes_are_two_findings(self):
        class Both(ManyQueries, SlowNetwork):
            pass
        findings = self.diagnose(Both(1), count=2000)["findings"]
        self.assertEqual({(each["service"], each["mechanism"]) for each in findings},
                         {("orders", "more-calls"), ("prices", "link")})

    def test_a_cause_without_a_hump_is_found_by_its_attribute(self):
        class Blended(Shop):
            def takes(self, milliseconds):
                return Shop.takes(self, milliseconds) * (2.6 if self.tenant in "ab" else 1)

            def describe(self):
                return {"plan": "free" if self.tenant in "ab" else "paid"}
        shop = Blended(1, lambda generator: generator.lognormvariate(0, 1))
        attribute = self.diagnose(shop)["findings"][0]["attributes"][0]
        self.assertEqual((attribute["key"], attribute["value"]), ("plan", "free"))

    def test_a_number_is_named_by_its_bound(self):
        class LargeCarts(Shop):
            def render(self):
                self.size = self.random.randrange(1000)
                return self.takes(100 if self.size > 937 else 2)

            def describe(self):
                return {"cart.size": self.size}
        attribute = self.diagnose(LargeCarts(1))["findings"][0]["attributes"][0]
        self.assertEqual(attribute["key"], "cart.size")
        self.assertAlmostEqual(attribute["above"], 937, delta=25)

    def test_the_shard_of_a_straggler_shows(self):
        class Straggler(Shop):
            def query(self):
                stalls = self.happens(0.05)
                return [[Span("orders", "search", self.takes(150 if stalls and shard == 3 else 8),
                              shard=f"s{shard}") for shard in range(6)]]
        self.assert_cause(self.diagnose(Straggler(1))["findings"][0], "orders", "search",
                          "slower-calls", ("shard", "s3"))

    def test_an_attribute_that_restates_the_duration_is_no_cause(self):
        class Timed(Shop):
            def query(self):
                time = self.takes(200 if self.happens(0.05) else 4)
                return [Span("orders", "SELECT items", time, elapsed=round(time / 1000),
                             speed="slow" if time > 50_000 else "quick")]
        self.assert_cause(self.diagnose(Timed(1))["findings"][0], "orders", "SELECT items",
                          "slower-calls")

    def test_a_caller_whose_links_all_slow_is_to_blame_itself(self):
        class ThreeCallees(Shop):
            delay = 0.4

            def price(self):
                return [self.call("orders", Span(service, "GET /x", self.takes(2), kind=SERVER))
                        for service in ("prices", "stock", "taxes")]

            def travel(self, service):
                return self.takes(self.delay)

        class Starved(ThreeCallees):
            delay = 6
        base = ThreeCallees(2).write(self.folder / "base")
        self.assertEqual(self.diagnose(Starved(1), "--base-input", base)["services"][0], "orders")

    def test_since_is_when_it_began(self):
        [finding] = self.diagnose(SlowNetwork(1))["findings"]
        self.assertAlmostEqual(finding["since"], START + 800 * 50_000, delta=500_000)
        self.assertEqual(finding["link"], {"from": "orders", "to": "prices"})
        self.assertIsNone(self.diagnose(BusyCode(1))["findings"][0]["since"])

    def test_hotrod_queues_for_its_database(self):
        [finding] = self.json("diagnose", EXAMPLES / "hotrod.json.gz")["findings"]
        self.assert_cause(finding, "mysql", "SQL SELECT", "slower-calls")


class Estimates(DiagnoseTest):
    def estimate(self, make_steps):
        requests = [Span("s", "GET /x", *make_steps(i % 20 == 7, i % 7 * 10), kind=SERVER)
                    for i in range(400)]
        answer = self.json("diagnose", write_traces(self.folder / "traces", requests))
        return {key: round(value / 1000) for key, value in answer["findings"][0]["p99"].items()}

    def test_a_span_in_turn_gains_all(self):
        self.assertEqual(self.estimate(lambda slow, jitter: [
            Span("s", "a", (300_000 if slow else 10_000) + jitter), Span("s", "b", 20_000)]),
            {"now": 320, "without": 30})

    def test_a_span_gains_only_until_a_parallel_one_limits(self):
        self.assertEqual(self.estimate(lambda slow, jitter: [
            [Span("s", "a", (300_000 if slow else 10_000) + jitter),
             Span("s", "b", 120_000 if slow else 8_000)], Span("s", "c", 20_000)]),
            {"now": 320, "without": 140})

    def test_extra_calls_go_with_all_that_they_take(self):
        def call():
            return Span("s", "GET", 1000, Span("t", "GET /y", 4000, kind=SERVER), kind=CLIENT)
        self.assertEqual(self.estimate(lambda slow, jitter: [
            10_000 + jitter, *[call() for _ in range(40 if slow else 2)]]),
            {"now": 210, "without": 20})


class Options(DiagnoseTest):
    def test_they_show_the_same_requests(self):
        for fault in ManyQueries, StallingPod, SlowNetwork, Retries:
            with self.subTest(fault=fault.__name__):
                finding = self.diagnose(fault(1))["findings"][0]
                shown = self.json("explain", *finding["options"], "traces")
                self.assertEqual(shown["other"]["units"], finding["slow"])
                self.assertTrue(shown["causes"][0]["beyond_noise"])
                self.output("export", "-o", "finding.svg", *finding["options"], "traces")
                for trace in finding["examples"]:
                    self.output("fold", "--only", trace, *finding["options"][:-2], "traces")

    def test_interleaved_causes_are_told_apart_by_a_condition(self):
        class Both(StallingPod):
            def render(self):
                return self.takes(200 if self.tenant == "big" else 2)
        findings = self.diagnose(Both(3), count=2000)["findings"]
        [busy] = [each for each in findings if each["mechanism"] == "own-time"]
        self.assertIn("tenant=big", busy["options"])
        self.assertIn("tenant!=big", busy["options"])

    def test_a_selection_narrows_the_diagnosis(self):
        self.assertEqual(self.diagnose(BusyCode(1), "--where", "tenant!=big")["verdict"],
                         "ordinary")
        answer = self.diagnose(SlowNetwork(1), "--base-time", "0-40", "--time", "40-")
        self.assert_cause(answer["findings"][0], "prices", "GET /price", "link")

    def test_what_it_cannot_do_is_refused(self):
        self.assert_fails(1, "needs request traces", "diagnose", PERF)
        self.assert_fails(2, "chooses the slow requests itself", "diagnose", "--percentile", "P90",
                          PERF)

    def test_the_answer_does_not_depend_on_threads(self):
        ManyQueries(1).write(self.folder / "traces", 4000)
        self.assertEqual(*(self.output("diagnose", "--json", "--jobs", jobs, "traces")
                           for jobs in (1, 5)))

    def test_the_text_can_be_pasted(self):
        requests = [Span("api", "GET /cart", *[Span("db", "SELECT", 2000 + i % 10)] * (
            40 if i % 25 == 3 else 2), tenant="big" if i % 25 == 3 else "small")
                    for i in range(200)]
        write_traces(self.folder / "traces", requests)
        self.assertEqual(self.output("diagnose", "traces").splitlines(), [
            "1 finding. Each of 200 requests was compared with the others of its endpoint.",
            "",
            " 1. db: SELECT is called 40 times instead of 2",
            "    It adds 76.2 ms to 8 of 200 GET /cart requests. "
            "Without it, P99 would fall from 80.3 ms to about 4.02 ms.",
            "    All 8 have tenant = big, and none of the others.",
            f"    Example trace: {4:032x}",
            "    To see it: tailfire --percentile=P96-100 --merge-ids --base=P50 traces"])


class Endpoints(DiagnoseTest):
    def judge(self, make_root, count=600):
        shop = Shop(1)
        path = write_traces(self.folder / "traces", [make_root(shop, i) for i in range(count)])
        answer = self.json("diagnose", path)
        return answer["verdict"], sorted(each["operation"] for each in answer["endpoints"])

    def test_a_route_tells_the_endpoints_behind_one_name(self):
        def make_root(shop, i):
            method, time = ("Checkout", 300) if i % 20 == 0 else ("GetCart", 3)
            return Span("cart", "grpc.request", shop.takes(time), **{"rpc.method": method})
        self.assertEqual(self.judge(make_root),
                         ("ordinary", ["grpc.request (Checkout)", "grpc.request (GetCart)"]))

    def test_without_a_route_their_calls_do(self):
        def make_root(shop, i):
            calls = {0: ["pay", "ship", "mail"], 1: ["list", "ads"]}.get(i % 10, ["show", "price"])
            return Span("web", "receive",
                        *[Span("back", call, shop.takes(90 if call == "pay" else 3))
                          for call in calls])
        self.assertEqual(self.judge(make_root), ("ordinary", [
            "receive (→ list)", "receive (→ pay)", "receive (→ show)"]))

    def test_optional_calls_make_no_endpoints(self):
        def make_root(shop, i):
            extra = [Span("back", f"miss {'abc'[i % 25]}", shop.takes(90))] if i % 25 < 3 else []
            return Span("web", "receive", Span("back", "cache", shop.takes(3)), *extra)
        self.assertEqual(self.judge(make_root), ("found", ["receive"]))

    def test_streams_are_left_out_and_named(self):
        def make_root(shop, i):
            if i % 4 > 0:
                return Span("web", "GET /", shop.takes(3))
            return Span("web", "Flags/EventStream", shop.takes(600_000 if i % 40 == 0 else 2000))
        self.assertEqual(self.judge(make_root)[0], "ordinary")
        self.assertIn("left out: Flags/EventStream", self.output("diagnose", "traces"))
        self.assertEqual(self.json("diagnose", "--endpoint", "Flags/EventStream",
                                   "traces")["verdict"],
                         "found")

    def test_too_few_requests_get_no_verdict(self):
        self.assertEqual(self.judge(lambda shop, i: Span("web", "GET /", 1 + i ** 5), 19)[0],
                         "too-few")

    def test_requests_that_take_no_time_are_ordinary(self):
        self.assertEqual(self.judge(lambda shop, i: Span("web", "GET /", int(i == 0), a=i % 2))[0],
                         "ordinary")


class NoCause(DiagnoseTest):
    spreads = [lambda generator: generator.lognormvariate(0, 0.2),
               lambda generator: generator.lognormvariate(0, 0.7),
               lambda generator: generator.lognormvariate(0, 1.2),
               lambda generator: generator.paretovariate(1.5),
               lambda generator: generator.expovariate(1)]

    def make_shop(self, seed, share_of_health_checks=0.3):
        shop = Shop(seed, self.spreads[seed % len(self.spreads)])
        shop.n_decoys, shop.share_of_health_checks = 12, share_of_health_checks
        return shop

    def test_at_most_2_of_100_get_a_finding(self):
        verdicts = [self.diagnose(self.make_shop(seed), count=500)["verdict"]
                    for seed in range(100)]
        self.assertGreaterEqual(verdicts.count("ordinary"), 98)

    def test_a_changed_mix_is_no_change(self):
        verdicts = []
        for seed in range(25):
            base = self.make_shop(seed + 1000, 0.7).write(self.folder / "base", 400)
            verdicts.append(self.diagnose(self.make_shop(seed, 0.1), "--base-input", base,
                                          count=400)["verdict"])
        self.assertGreaterEqual(verdicts.count("ordinary"), 24)

    def test_a_tail_at_the_median_is_not_apportioned(self):
        requests = [Span("s", "GET /a", 1000 + number % 7) for number in range(50)]
        text = self.output("diagnose", write_traces(self.folder / "traces", requests))
        self.assertTrue(text.endswith(" GET /a take hardly longer than the median.\n"), text)

    def test_it_still_says_where_the_tail_goes(self):
        tail = self.diagnose(Shop(1))["tails"][0]
        self.assertEqual((tail["operation"], tail["parts"][0]["operation"]),
                         (ORDERS["operation"], "SELECT items"))
        self.assertRegex(self.output("diagnose", "traces"),
                         r"^Nothing unusual\. .*\n\n.* Their extra time goes to \[orders\] SELECT")


class WildTraces(DiagnoseTest):
    def write_wild(self, name, seed):
        """Spans with any parent, id, time and attribute, and now and then a very long one."""
        pick = random.Random(seed).choice
        values = [0, 1, -7, 2 ** 62, 1e308, "", "3", "x\n<y>", "/a/1?b", True]
        lines = []
        for trace in range(150):
            spans = []
            for _ in range(pick([1, 2, 3, 9])):
                start = pick([0, 1000, 1001, 5000, 10 ** 9]) * 1000
                end = start + pick([0, 1, 900, 1000, *[4000, 4100] * 9, 10 ** 7]) * 1000
                spans.append({
                    "traceId": str(trace), "spanId": pick("12345"), "kind": pick(range(6)),
                    "parentSpanId": pick(["", "1", "1", "2", "3"]) if spans else "",
                    "name": pick(["", "GET", "a"]) if spans else "GET /",
                    "status": {"code": pick([0, 0, 2])},
                    "startTimeUnixNano": start, "endTimeUnixNano": end,
                    "attributes": encode({pick(["k", "a=b", "ms", "url.path"]): pick(values)})})
            lines.append(json.dumps({"resourceSpans": [
                {"resource": {"attributes": encode({"service.name": pick("st")})},
                 "scopeSpans": [{"spans": [span]}]} for span in spans]}))
        return self.write(name, "\n".join(lines))

    def test_every_finding_is_sound_and_can_be_shown(self):
        n_findings = 0
        for seed in range(30):
            inputs = [self.write_wild("other", seed)]
            if seed % 3 == 0:
                inputs += ["--base-input", self.write_wild("base", seed + 100)]
            self.output("diagnose", *inputs)
            for finding in self.json("diagnose", *inputs)["findings"]:
                n_findings += 1
                self.assertTrue(0 <= finding["p99"]["without"] <= finding["p99"]["now"], finding)
                self.assertGreater(self.json("explain", *finding["options"], *inputs)["gap"], 0)
        self.assertGreater(n_findings, 5)
