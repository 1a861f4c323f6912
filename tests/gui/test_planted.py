"""Follows each incident of a folder from the first screen to one span, as a user would.

TAILFIRE_TEST_INCIDENTS names the folder, whose incidents.json lists each input with its causes.
"""

import json
import os
import unittest
from pathlib import Path

from driver import WindowTest

if "TAILFIRE_TEST_INCIDENTS" not in os.environ:
    raise unittest.SkipTest("TAILFIRE_TEST_INCIDENTS names no folder of incidents")
FOLDER = Path(os.environ["TAILFIRE_TEST_INCIDENTS"])


class Planted(WindowTest):
    def investigate(self, incident):
        window = self.start(FOLDER / incident["input"], size=(1024, 640))
        if not incident["causes"]:
            window.wait_for_text("Nothing unusual")
            window.wait_for_text("P50 vs P99")
            return

        (cause,) = incident["causes"]
        window.wait_for_text("Example Request")
        title, *sentences = window.read_table("Findings")[0]
        service, _, what = title.partition(": ")
        self.assertEqual(service, cause["service"])
        self.assertTrue(what.startswith(tuple(cause["operations"]) or ""), title)
        attributes = [f"{attribute['key']} = {attribute['value']}" if "value" in attribute
                      else attribute["key"] for attribute in cause["attributes"]]
        self.assertTrue(any(name in " ".join(sentences) for name in attributes), sentences)
        window.wait_for_frame(f"[{service}] {what.split()[0]}", "Flame graph B")

        window.activate("Example Request")
        window.wait_for_frame(f"[{service}] {what.split()[0]}", "Timeline")
        window.wait_for_text("Span ID")


for listed in json.loads((FOLDER / "incidents.json").read_text()):
    setattr(Planted, f"test_{listed['name']}",
            lambda self, incident=listed: self.investigate(incident))
