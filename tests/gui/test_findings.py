"""From a finding to its endpoint, attributes and moments, and on to one request."""

import json
import sys
from pathlib import Path

from driver import WindowTest, read_clipboard, wait_for, xdotool

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from shop import CLIENT, Shop, Span  # noqa: E402

B = "Flame graph B"


class TwoFaults(Shop):
    def query(self):
        return [span for _ in range(40 if self.tenant == "big" else 1) for span in Shop.query(self)]

    def price(self):
        if self.pod == "pod-b" and self.happens(0.1):
            return [Span("orders", "GET cache", self.takes(80), kind=CLIENT, fails=True)]
        return Shop.price(self)


class Findings(WindowTest):
    def open(self):
        window = self.start("--example", "orders")
        window.wait_for_frame("[orders] SELECT order_items", B)
        return window

    def test_a_card_moves_to_its_finding(self):
        window = self.start(TwoFaults(1).write(self.folder / "shop"))
        window.wait_for_text("have tenant = big")
        window.wait_for_frame("[orders] SELECT items", B)
        self.assertNotIn("win.back", window.enabled_actions())

        window.tab_to("orders: GET cache fails")
        window.press("Return")
        window.wait_for_frame("[orders] GET cache", B)
        window.activate("Example Request")
        window.wait_until(lambda: window.describe("Timeline").endswith("Failed"), "the failed span")

        window.act("win.back")
        window.choose("Bands", "P50 vs P99")
        window.wait_for_text("Beyond P99")

    def test_before_against_after(self):
        before = Shop(2).write(self.folder / "before", 400)
        window = self.start("--base-input", before, Shop(3).write(self.folder / "after", 400))
        window.wait_for_text("Nothing has become slower")
        window.wait_for_text("B against A: No difference beyond noise")

    def test_endpoints_are_sorted_and_chosen(self):
        window = self.open()
        window.wait_until(lambda: window.read_table("Endpoints")[0][4].endswith("/api/orders"),
                          "the highest P99")
        window.activate("Sort by P50")
        window.wait_until(lambda: window.read_table("Endpoints")[0][4].endswith("checkout"),
                          "the highest P50")
        window.click(window.find("[gateway] POST /api/checkout", "label"))
        window.wait_for_text("P50 vs P99")
        window.find("POST /api/checkout", "label")

    def test_ids_in_roots_make_one_endpoint(self):
        traces = [{"traceID": str(i), "processes": {"p": {"serviceName": "web"}},
                   "spans": [{"spanID": "1", "operationName": f"GET /user/{i}", "processID": "p",
                              "startTime": i, "duration": 100 + i % 50}]} for i in range(5000)]
        window = self.start(self.write("traces", json.dumps({"data": traces})))
        window.wait_for_text("2,500 requests")
        window.activate("Endpoints")
        window.wait_for_row("Endpoints", 0, "5,000", "124 µs", "149 µs", "0",
                            "[web] GET /user/{id}")

    def test_each_use_of_an_attribute_becomes_a_chip(self):
        window = self.open()
        window.activate("Attributes")
        for item, chip in [("Keep Only These Requests", "Where tenant.id=globex"),
                           ("Exclude These Requests", "Where tenant.id!=globex"),
                           ("Group by This Attribute", "Split by tenant.id"),
                           ("Compare With and Without", "Against tenant.id!=globex")]:
            window.wait_for_row("Attributes", 0, "0%", "100%", "tenant.id", "globex")
            window.click(window.find("globex", "label"))
            window.activate(item)
            window.wait_for_text(chip)
            window.act("win.back")

    def test_a_box_of_the_heat_map_becomes_b(self):
        window = self.open()
        heat_map = window.find("Latency over time")
        window.point_at(heat_map, 0.2, 0.1)
        xdotool("mousedown", 1)
        window.point_at(heat_map, 0.6, 0.5)
        count = window.describe("Latency over time").split(": ")[1].split(",")[0]
        window.wait_for_text(f"{count} · mean")
        window.wait_for_text("tenant.id = globex")
        xdotool("mouseup", 1)

        seconds = window.wait_for_text("Seconds ")
        window.press("Right")
        window.wait_until(lambda: seconds not in window.texts(), "the box to move")
        window.activate(window.wait_for_text("Seconds "))
        window.wait_for_text("P50 vs P99")

    def test_one_request_down_to_a_value(self):
        window = self.open()
        window.activate("Example Request")
        window.wait_for_frame("[orders] SELECT order_items", "Timeline")
        self.assertIn("One of 74 equal calls", window.describe("Timeline"))
        window.click(window.find("db.sql.table", "label"))
        wait_for(lambda: read_clipboard() == "order_items", read_clipboard)

        window.click(window.find("Timeline", "image"), x=0.3, y=0, dy=36)
        window.press(*["Down"] * 7)
        window.wait_for_frame("[gateway] GET /products", "Timeline")
        window.press("Up", "space", "Down")
        window.wait_for_frame("[orders] SELECT order_items", "Timeline")

    def test_search_finds_values_and_trace_ids(self):
        window = self.open()
        window.press("ctrl+f")
        window.type("adyen")
        window.activate(window.wait_for_text("Show "))
        window.wait_for_text("found in all of the input")
        *_, trace, endpoint = window.read_table("Units of the band")[0]
        self.assertEqual(endpoint, "[gateway] POST /api/checkout")

        window.press("ctrl+f")
        window.type(trace)
        window.press("Return")
        window.wait_for_frame("In view", "Timeline")
        window.wait_for_text("/api/checkout")
        window.activate("Copy the Span as Text")
        wait_for(lambda: f"Trace ID: {trace}" in read_clipboard(), read_clipboard)
