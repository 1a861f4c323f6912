"""Drives the real window as a user would, and reads it as a screen reader would."""

import itertools
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import pyatspi
from gi.repository import GLib

PATIENCE_SECONDS = float(os.environ.get("TAILFIRE_TEST_PATIENCE", 60))
ROW_HEIGHT = 20
TABLE_ROWS = 8
MAX_TABS = 90
SCREENSHOTS = os.environ.get("TAILFIRE_TEST_SCREENSHOTS")
PROGRAM = os.environ["TAILFIRE"]

# GTK and fontconfig never free their caches, so leaks are left to the other tests.
ENVIRONMENT = {"G_DEBUG": "fatal-criticals", "ASAN_OPTIONS": "detect_leaks=0"}
if "TAILFIRE_DATA_DIRS" in os.environ:
    ENVIRONMENT["XDG_DATA_DIRS"] = os.environ["TAILFIRE_DATA_DIRS"]

EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True,
                          text=True).stdout


def find_x_windows(*rule):
    """It finds none if any window goes away during the search."""
    return subprocess.run(["xdotool", "search", "--onlyvisible", *rule],
                          capture_output=True, text=True).stdout.split()


def read_clipboard():
    return subprocess.run(["xclip", "-o", "-selection", "clipboard"], capture_output=True,
                          text=True, errors="replace").stdout


def wait_for(probe, wanted="it"):
    """Polls until probe() returns something true, and returns that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if result := probe():
                return result
        except (GLib.Error, LookupError, NotImplementedError):
            pass  # A widget went away while it was read.
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {wanted() if callable(wanted) else wanted}")
        time.sleep(0.03)


def is_table(node):
    return node.name in ("Functions", "Templates", "Headers")


def walk(node):
    """Every accessible object that is shown, from node down; but of tables, only the first rows."""
    pending = [node]
    while pending:
        node = pending.pop()
        node.clearCache()
        yield node
        count = node.childCount
        if count > TABLE_ROWS and is_table(node):
            count = TABLE_ROWS
        children = [node.getChildAtIndex(i) for i in reversed(range(count))]
        pending.extend(child for child in children if child is not None)


class Window:
    """One run of the program."""

    def __init__(self, *arguments, environment=None, size=(1280, 800), **popen):
        self.log = tempfile.TemporaryFile("w+")

        # The registry may still list the program of the test before.
        self.earlier = wait_for(lambda: [None, *pyatspi.Registry.getDesktop(0)], "the registry")
        self.process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)], stderr=self.log,
            env={**os.environ, **ENVIRONMENT, **(environment or {})}, **popen)
        try:
            self.application = wait_for(self._find_application, self._describe_start)
            self.frame = wait_for(lambda: self.application[0], "the window")
            self.id = wait_for(lambda: find_x_windows("--class", "tailfire")[0], "the X window")
            self.resize(*size)
            xdotool("windowfocus", "--sync", self.id)
        except Exception:
            # Left running, it would be handed the files of every later test.
            self.process.kill()
            self.process.wait()
            raise

    def _describe_start(self):
        self.log.seek(0)
        return f"the program to start; it said: {self.log.read()}"

    def _find_application(self):
        assert self.process.poll() is None, self._describe_start()
        return next((application for application in pyatspi.Registry.getDesktop(0)
                     if application not in self.earlier and application.name == "tailfire"), None)

    def close(self):
        """Quits, and returns the exit status and all that the program complained of."""
        if self.process.poll() is None:
            subprocess.run(["gapplication", "action", "io.github.tailfire.Tailfire", "quit"],
                           capture_output=True)
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
        self.log.seek(0)
        return self.process.returncode, self.log.read().strip()

    def save_picture(self, path):
        # Without its window, ImageMagick would wait for a click on another.
        if self.process.poll() is None:
            subprocess.run(["import", "-window", self.id, path], timeout=PATIENCE_SECONDS)

    def resize(self, width, height):
        xdotool("windowmove", self.id, 0, 0, "windowsize", self.id, width, height)
        wait_for(lambda: width - 20 < self.area(self.frame).width <= width, "the new size")

    @property
    def title(self):
        return xdotool("getwindowname", self.id).strip()

    def _search(self, name, role):
        return (node for node in walk(self.application)
                if name in (None, node.name) and (not role or node.getRoleName().endswith(role)))

    def find_all(self, name=None, role=None):
        """A role such as "button" also finds "push button" and "toggle button"."""
        return list(self._search(name, role))

    def find(self, name, role=None):
        return wait_for(lambda: list(itertools.islice(self._search(name, role), 1)),
                        f"“{name}”")[0]

    def read_table(self, name):
        """The texts of its first rows."""
        rows = self.find_all(name)[-1]
        return [[node.name for node in walk(row) if node.getRoleName() == "label"]
                for row in itertools.islice(rows, TABLE_ROWS)]

    def wait_for_row(self, table, number, *texts):
        """Waits until the row starts with these texts."""
        wait_for(lambda: self.read_table(table)[number][:len(texts)] == list(texts),
                 lambda: f"{texts} in row {number} of {self.read_table(table)}")

    def texts(self):
        return [node.name for node in self.find_all(role="label")]

    def wait_for_text(self, part):
        return wait_for(lambda: next((node.name for node in self._search(None, "label")
                                      if part in node.name), None),
                        lambda: f"“{part}” among {self.texts()}")

    def describe(self, graph="Flame graph"):
        node = self.find(graph, "image" if graph == "Timeline" else None)
        node.clearCache()
        return node.description

    def wait_for_frame(self, start, graph="Flame graph"):
        """Waits until the graph's description, which is the selected frame, starts like this."""
        wait_for(lambda: self.describe(graph).startswith(start),
                 lambda: f"“{start}”, not “{self.describe(graph)}”")

    def enabled_actions(self):
        actions = self.frame.queryAction()
        return [actions.getName(i) for i in range(actions.nActions)]

    def act(self, name):
        """Activates a win.* action as soon as it is enabled."""
        def try_once():
            actions = self.frame.queryAction()
            return any(actions.doAction(i) for i in range(actions.nActions)
                       if actions.getName(i) == name)
        wait_for(try_once, f"the action {name}")

    def activate(self, label):
        """Activates the button or menu item that shows this text, in any window."""
        def is_control(node):
            return node.getRoleName().endswith(("button", "menu item"))

        def find_control():
            found = [node if is_control(node) else pyatspi.findAncestor(node, is_control)
                     for node in self.find_all(label)]
            return [node for node in found if node is not None]
        wait_for(find_control, f"“{label}”")[0].queryAction().doAction(0)

    def choose(self, menu, item):
        self.click(self.find(menu))
        if item is not None:
            self.activate(item)

    def focus_dialog(self, title):
        """There is no window manager to do it."""
        found = wait_for(lambda: find_x_windows("--name", f"^{title}$"), f"the window “{title}”")
        xdotool("windowfocus", "--sync", found[0])

    @staticmethod
    def area(node):
        return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)

    def _find_settled_area(self, node):
        """A pane that appears is known to screen readers a frame before it moves the others."""
        before = self.area(node)
        time.sleep(0.04)
        return before.width > 0 and list(before) == list(self.area(node)) and before

    def point_at(self, node, x=0.5, y=0.5, dy=0):
        """Moves the pointer to a fraction of node's width and height, and dy pixels down."""
        area = wait_for(lambda: self._find_settled_area(node), "an allocation")
        outer = int(xdotool("getwindowgeometry", "--shell", self.id).split("WIDTH=")[1].split()[0])

        # GTK 4.8 counts from inside the window's border. GTK 4.22 takes that border off twice.
        frame = self.area(self.frame)
        border = (outer - frame.width) // 2 - 2 * frame.x
        xdotool("mousemove", "--window", self.id, int(border + area.x + area.width * x),
                int(border + area.y + area.height * y + dy))

    def drag(self, node, start, end, y=0.5, key=None):
        self.point_at(node, start, y)
        xdotool(*(["keydown", key] if key else []), "mousedown", 1)
        self.point_at(node, (start + end) / 2, y)
        self.point_at(node, end, y)
        xdotool("mouseup", 1, *(["keyup", key] if key else []))

    def click(self, node, button=1, **where):
        self.point_at(node, **where)
        xdotool("click", button)

    def point_at_frame(self, name, x, graph="Flame graph"):
        """Moves up the graph at a fraction of its width until the status line names the frame."""
        node = self.find(graph)
        status = self.find("Status")[0]

        def is_named_after(seconds):
            time.sleep(seconds)
            status.clearCache()
            return status.name == name

        # On a busy machine the line may still name the row before, so a find is read twice. A
        # pass that finds nothing is followed by a slower one.
        pauses = itertools.count(0.03, 0.1)

        def scan():
            pause = next(pauses)
            for height in range(ROW_HEIGHT // 2, self.area(node).height, ROW_HEIGHT):
                self.point_at(node, x, 1, -height)
                if is_named_after(pause) and is_named_after(0.4):
                    return True
        wait_for(scan, f"the frame “{name}” at {x}")

    def tab_to(self, start, key="Tab"):
        """Presses the key until the name of what has the focus starts like this."""
        def find_focus():
            return wait_for(lambda: [node for node in walk(self.application)
                                     if node.getState().contains(pyatspi.STATE_FOCUSED)] or [None],
                            "the focus")[-1]

        # Reading the window is slow on a busy machine, so it is the presses that are limited.
        focus = find_focus()
        for _ in range(MAX_TABS):
            before, deadline = focus, time.monotonic() + 2
            self.press(key)
            while (focus := find_focus()) == before and time.monotonic() < deadline:
                time.sleep(0.03)
            if focus is not None and focus.name.startswith(start):
                return
        raise TimeoutError(f"gave up waiting for the focus to reach “{start}”")

    def press(self, *keys):
        xdotool("key", *keys)

    def type(self, text):
        xdotool("type", "--", text)


class WindowTest(unittest.TestCase):
    """Each test gets a scratch folder, and fails if the program warns or crashes."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def start(self, *arguments, **settings):
        window = Window(*arguments, **settings)
        self.addCleanup(window.log.close)
        self.addCleanup(lambda: self.assertEqual(window.close(), (0, "")))
        if SCREENSHOTS:
            self.addCleanup(window.save_picture, f"{SCREENSHOTS}/{self.id()}.png")
        return window
