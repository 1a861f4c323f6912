"""The page that export --to html writes."""

import base64
import hashlib
import html.parser
import shlex

from runner import EXAMPLES, PERF, CommandTest
from shop import Shop, Span, write_traces

ORDERS = EXAMPLES / "orders.otlp.jsonl.gz"


class Page(html.parser.HTMLParser):
    """The texts of each kind of element, and all attributes."""

    def __init__(self, source):
        super().__init__()
        self.source, self.texts, self.attributes, self.tag = source, {}, [], None
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tag = tag
        self.texts.setdefault(tag, []).append("")
        self.attributes += attributes

    def handle_endtag(self, tag):
        self.tag = None

    def handle_data(self, data):
        if self.tag:
            self.texts[self.tag][-1] += data


class Report(CommandTest):
    def export(self, *arguments):
        result = self.call("export", "-o", "page.html", *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return Page((self.folder / "page.html").read_text(encoding="utf-8"))

    def test_it_has_the_finding_two_graphs_and_a_command_that_works(self):
        page = self.export(ORDERS)
        self.assertEqual(page.texts["h1"], ["1 finding"])
        self.assertRegex(page.texts["h3"][0], "^orders: SELECT order_items is called")
        self.assertIn("tenant.id = globex", " ".join(page.texts["p"]))
        self.assertEqual(page.attributes.count(("class", "frames")), 2)

        example, *_, command = page.texts["code"]
        self.assertEqual(self.call("fold", "--only", example, ORDERS).returncode, 0)
        explanation = self.call("explain", *shlex.split(command)[1:]).stdout
        self.assertIn(" 1. [orders] SELECT order_items", explanation)

    def test_it_holds_no_other_attributes_and_says_so(self):
        page = self.export(ORDERS)
        for private in "wonka", "parent_id", "orders-7d9f":
            self.assertNotIn(private, page.source)
        self.assertIn("holds only the attributes", page.texts["footer"][0])

    def test_a_chosen_comparison_stays(self):
        page = self.export("--endpoint", "POST /api/checkout", "--base", "P50",
                           "--percentile", "P90-100", ORDERS)
        self.assertIn("POST /api/checkout", page.texts["text"])
        self.assertIn("--percentile=P90-100", page.texts["code"][-1])
        self.assertNotIn(("class", "shown"), page.attributes)

    def test_nothing_unusual(self):
        page = self.export(Shop(1).write(self.folder / "quiet.jsonl"))
        self.assertEqual(page.texts["h1"], ["Nothing unusual"])
        self.assertIn("--base=P50", page.texts["code"][-1])

    def test_profiles_without_requests(self):
        self.assertEqual(self.export(PERF).attributes.count(("class", "frames")), 1)
        page = self.export("--normalize", "none", "--base-input", self.write("a", "f 10\n"),
                           self.write("b", "f 30\n"))
        self.assertEqual(page.texts["h1"], ["B against A: Too few runs to tell"])

    def test_names_stay_text_and_nothing_is_loaded(self):
        evil = "</script></title></svg><img src=x>\"&"
        requests = [Span(evil, evil, Span(evil, evil, 90_000 if i % 10 == 0 else 1000 + i),
                         who=evil if i % 10 == 0 else "other") for i in range(200)]
        page = self.export("--title", evil, write_traces(self.folder / "<b>.jsonl", requests))
        self.assertIn(evil, page.texts["h3"][0])
        self.assertIn(f"who = {evil}", " ".join(page.texts["p"]))
        self.assertFalse({"img", "b", "link"} & set(page.texts))
        self.assertFalse({"src", "href"} & {name for name, _ in page.attributes})

        (script,) = page.texts["script"]
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        self.assertIn(("content", "default-src 'none'; style-src 'unsafe-inline'; "
                                  f"script-src 'sha256-{digest}'"), page.attributes)
