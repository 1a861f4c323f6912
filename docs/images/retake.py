"""Takes the manual's pictures. docs/development.md has the command."""

import sys
import tempfile
import time
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
sys.path += [str(FOLDER.parents[1] / "tests" / suite) for suite in ("", "gui", "cli")]
from driver import Window  # noqa: E402
from recorder import build, record  # noqa: E402

SIZE = 1280, 720


def take(name, last_text, *arguments, actions=(), buttons=(), size=SIZE):
    window = Window(*arguments, size=size)
    for action in actions:
        window.act(action)
    for button in buttons:
        window.activate(button)
    window.wait_for_text(last_text)
    time.sleep(2)  # for the scrollbars to fade
    window.save_picture(FOLDER / f"{name}.png")
    window.close()


take("finding", "calls: ", "--example", "orders", buttons=["Attributes"], size=(1280, 800))
take("waterfall", "db.statement", "--example", "orders", buttons=["Example Request"],
     size=(1280, 600))
take("compare", "98.6% of the gap", "--example", "hotrod", "--base", "P50",
     "--percentile", "P95-100")
take("graph", "Total 324 ms", "--example", "perf")
take("callers", "Total 260 ms", "--example", "perf", "--function", "serve")
take("build", "shop::Schema", "--example", "build")
with tempfile.TemporaryDirectory() as scratch:
    take("source", "heaviest at line", "--function", "shop::grind<int>",
         record(Path(scratch), build(Path(scratch)), "-g"), actions=["win.show-source"])
