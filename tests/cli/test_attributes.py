"""Choosing and grouping by attributes, and merging the ids in names."""

import json

from runner import PERF, CommandTest
from shop import SERVER, Span, write_traces


class Traces(CommandTest):
    def setUp(self):
        super().setUp()
        write_traces(self.folder / "traces", [
            (Span("web", "a", 1, Span("db", "q", 10, rows=5), tenant="acme", version="1.10"),
             {"db": "one"}),
            (Span("web", "a", 2, Span("db", "q", 20, rows=50, fails=True), tenant="globex"),
             {"db": "two"}),
            Span("web", "b", 4, ratio=0.5, cached=True)])

    def total(self, *conditions):
        arguments = [word for condition in conditions for word in ("--where", condition)]
        return self.json("info", *arguments, "traces")["total"]

    def test_conditions(self):
        for condition, total in [
                ("tenant=acme", 11), ("tenant = acme", 11), ("tenant!=acme", 26), ("rows>5", 22),
                ("rows>=5", 33), ("rows<50", 11), ("rows<=50", 33), ("!rows>5", 15),
                ("tenant~^gl", 22), ("tenant!~^gl", 15), ("pod=two", 22), ("ratio=0.50", 4),
                ("cached=true", 4), ("error=true", 22), ("error=false", 15), ("span.name=q", 33),
                ("service.name=db", 33), ("version=1.10", 11)]:
            self.assertEqual(self.total(condition), total, condition)
        self.assertEqual(self.total("rows>1", "tenant=globex"), 22)

    def test_the_base_has_its_own_condition(self):
        self.assertEqual(self.output("diff", "--normalize", "none", "--where", "tenant=globex",
                                     "--base-where", "tenant=acme", "traces"),
                         "[web] a 1 2\n[web] a;[db] q 10 20\n")

    def test_refusals_say_what_there_is(self):
        for status, message, *arguments in [
                (1, "no attribute “tennant”; similar ones are tenant", "--where", "tennant=a"),
                (1, "--group: there is no attribute “row”; similar ones are rows",
                 "--group", "attribute:row"),
                (1, "the values are acme, globex", "--where", "tenant=x"),
                (1, "the values are 1.10", "--where", "version=1.1"),
                (1, "the endpoints are [web] a, [web] b", "--endpoint", "c"),
                (2, "is not a condition", "--where", "tenant"),
                (2, "“many” is not a number", "--where", "rows>many")]:
            self.assert_fails(status, message, "fold", *arguments, "traces")
        self.assert_fails(1, "has no attributes", "fold", "--where", "a=b", PERF)

    def test_groups(self):
        self.assertEqual(self.output("fold", "--group", "attribute:tenant", "--max-depth", 1,
                                     "traces"), "[no tenant] 4\ntenant=acme 11\ntenant=globex 22\n")

    def test_a_group_goes_by_the_service_in_which_the_key_varies(self):
        self.assertEqual(self.output("fold", "--group", "attribute:pod", "--max-depth", 1,
                                     "traces"),
                         "pod=one 11\npod=only 4\npod=two 22\n")

    def test_info_lists_endpoints_and_keys(self):
        info = self.json("info", "traces")
        self.assertEqual(info["endpoints"], [
            {"service": "web", "operation": "a", "count": 2, "errors": 0, "p50": 11, "p99": 22},
            {"service": "web", "operation": "b", "count": 1, "errors": 0, "p50": 4, "p99": 4}])
        self.assertIn({"key": "tenant", "values": 2}, info["attributes"])
        self.assertRegex(self.output("info", "traces"), r"\[web\] a +2 +0 .*(?s:.*)tenant +2 +acme")


class Ids(CommandTest):
    def merge(self, *roots):
        roots = [Span("s", root, 1) if isinstance(root, str) else root for root in roots]
        lines = self.output("fold", "--merge-ids", write_traces(self.folder / "traces", roots))
        return [line[len("[s] "):].rsplit(" ", 1)[0] for line in lines.splitlines()]

    def test_plain_ids_go_at_once(self):
        self.assertEqual(self.merge("GET /products/123?full=1", "GET /products/9",
                                    "job 123e4567-e89b-12d3-a456-426614174000",
                                    "GET /blob/0123456789abcdef0123/raw", "SELECT 1"),
                         ["GET /blob/{id}/raw", "GET /products/{id}", "SELECT 1", "job {id}"])

    def test_a_word_with_a_digit_must_take_five_values(self):
        self.assertEqual(self.merge(*[f"GET /v{1 + i % 2}/sku/A{i}" for i in range(5)], "sha1",
                                    "sha2"),
                         ["GET /v1/sku/{id}", "GET /v2/sku/{id}", "sha1", "sha2"])

    def test_a_name_of_one_word_must_take_twenty(self):
        names = ["base64", "ec2", "oauth2", "route53", "s3", "sha256"]
        self.assertEqual(self.merge(*names), names)
        self.assertEqual(self.merge(*[f"a{i}" for i in range(20)]), ["{id}"])

    def test_a_segment_without_digits_must_take_twenty(self):
        words = [first + second for first in "abcde" for second in "vwxy"]
        self.assertEqual(self.merge(*[f"GET /wiki/{word}" for word in words]), ["GET /wiki/{id}"])
        self.assertEqual(len(self.merge(*[f"GET /wiki/{word}" for word in words[1:]])), 19)
        self.assertEqual(len(self.merge(*[f"/shop.Cart/Get{word}" for word in words])), 20)

    def test_a_bare_method_takes_its_route(self):
        self.assertEqual(self.merge(Span("s", "GET", 1, **{"http.route": "/users/:id"}),
                                    Span("s", "POST", 1, kind=SERVER, **{"url.path": "/cart/7"})),
                         ["GET /users/:id", "POST /cart/{id}"])

    def test_a_root_can_be_chosen_by_either_name(self):
        self.merge("GET /a/1", "GET /a/2", "GET /b")
        for name, total in ("GET /a/{id}", 2), ("GET /a/1", 1):
            self.assertEqual(self.output("fold", "--merge-ids", "--operation", name, "traces"),
                             f"[s] GET /a/{{id}} {total}\n")


class Calls(CommandTest):
    def setUp(self):
        super().setUp()
        events = [("X", "GET /item/1", 0, 10, {"user": "ann", "data": {"size": 3}}),
                  ("X", "parse", 2, 3, {"detail": "a.json"}),
                  ("B", "GET /item/2", 20, 0, {"user": "bob"}),
                  ("X", "parse", 21, 4, {}),
                  ("E", "GET /item/2", 40, 0, {"status": 500})]
        self.write("events", json.dumps([
            {"ph": phase, "name": name, "ts": time, "dur": duration, "args": arguments, "pid": 1,
             "tid": 1} for phase, name, time, duration, arguments in events]))

    def test_a_call_has_the_arguments_of_those_around_it(self):
        first, second = "GET /item/1 7\nGET /item/1;parse a.json 3\n", "GET /item/2 16\n"
        for condition, folded in [("user=ann", first), ("data.size<4", first),
                                  ("status=500", second + "GET /item/2;parse 4\n"),
                                  ("detail~json", "GET /item/1;parse a.json 3\n")]:
            self.assertEqual(self.output("fold", "--where", condition, "events"), folded)

    def test_groups_and_merged_ids(self):
        self.assertEqual(self.output("fold", "--group", "attribute:user", "--merge-ids",
                                     "--max-depth", 2, "events"),
                         "user=ann;GET /item/{id} 10\nuser=bob;GET /item/{id} 20\n")

    def test_they_become_labels_of_pprof_that_can_be_chosen(self):
        self.output("export", "-o", "calls.pprof", "--to", "pprof", "events")
        self.assertEqual(self.output("fold", "--where", "user=bob", "calls.pprof").split()[:2],
                         ["GET", "/item/2"])
        self.assertIn("user=ann;GET /item/1 ",
                      self.output("fold", "--group", "attribute:user", "calls.pprof"))
