"""Drives the real window as a user would, and reads it as a screen reader would."""

import gc
import itertools
import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from tools import require

require("xdotool", "xclip", "gapplication")
try:
    import pyatspi
    from gi.repository import Atspi
    from gi.repository import GLib
except ImportError as error:
    raise unittest.SkipTest(f"Python's module {error.name} is not installed")

# libatspi is not thread-safe, and Python collects garbage on whichever thread happens to run, such
# as that of a test's server. So it is collected only between tests.
gc.disable()

PATIENCE_SECONDS = float(os.environ.get("TAILFIRE_TEST_PATIENCE", 60))

# How long the program must sleep to count as at rest. The short pause outlasts a frame. The long
# one also outlasts the delays after which the program follows up on typing and zooming.
SHORT_PAUSE_SECONDS = 0.05
LONG_PAUSE_SECONDS = 0.25
RESTLESS_SECONDS = 1

ROW_HEIGHT = 20
TABLE_ROWS = 8
MAX_TABS = 90
F1_CODE = 67
SCREENSHOTS = os.environ.get("TAILFIRE_TEST_SCREENSHOTS")
PROGRAM = os.environ["TAILFIRE"]

# GTK and fontconfig never free their caches, so leaks are left to the other tests.
ENVIRONMENT = {"G_DEBUG": "fatal-criticals", "ASAN_OPTIONS": "detect_leaks=0",
               "XDG_CONFIG_DIRS": str(Path(__file__).resolve().with_name("config"))}

# On X11 without a compositor, GTK 4.24 logs this for any program that shows a popup.
POPUP_WARNING = re.compile(r".* gdk_frame_timings_submitted\(\) called on submitted frame\.")

EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True,
                          text=True).stdout


def find_x_windows(*rule):
    """It finds none if any window goes away during the search."""
    return subprocess.run(["xdotool", "search", "--onlyvisible", *rule],
                          capture_output=True, text=True).stdout.split()


def find_focused_x_window():
    return subprocess.run(["xdotool", "getwindowfocus"], capture_output=True,
                          text=True).stdout.strip()


def read_clipboard():
    return subprocess.run(["xclip", "-o", "-selection", "clipboard"], capture_output=True,
                          text=True, errors="replace", timeout=PATIENCE_SECONDS).stdout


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


def read_activity(pid):
    """Returns whether a thread of the process has work to do, and how often each has run."""
    is_busy, switches = False, {}
    for thread in Path(f"/proc/{pid}/task").iterdir():
        try:
            status = (thread / "status").read_text()
        except (FileNotFoundError, ProcessLookupError):
            continue  # The thread has just ended.
        if re.search(r"^State:\s+[RD]", status, re.MULTILINE):
            is_busy = True
        switches[thread.name] = re.findall(r"ctxt_switches:\s+(\d+)", status)
    return is_busy, switches


def is_table(node):
    return node.name in ("Functions", "Templates", "Headers", "Attributes", "Units of the band",
                         "Machine code")


def walk(node):
    """Every accessible object that is shown, from node down; but of tables, only the first rows."""
    pending = [node]
    while pending:
        node = pending.pop()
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

        # The test before may have left the pointer where the window will be.
        xdotool("mousemove", 2500, 1500)

        # The registry may still list the program of the test before.
        self.earlier = wait_for(lambda: [None, *pyatspi.Registry.getDesktop(0)], "the registry")
        self.process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)], stderr=self.log,
            env={**os.environ, **ENVIRONMENT, **(environment or {})}, **popen)
        self._attach(size)

    def wait_for_restart(self):
        """The program has replaced itself, and so has a new window."""
        self.earlier.append(self.application)
        self._attach(None)

    def _attach(self, size):
        try:
            self.application = wait_for(self._find_application, self._describe_start)

            # Clearing a cache instead can crash libatspi 2.46, in which the rows that a list has
            # reused may end up as each other's children.
            self.application.set_cache_mask(Atspi.Cache.NONE)
            self.frame = wait_for(lambda: self.application[0], "the window")
            self.id = wait_for(lambda: find_x_windows("--class", "tailfire")[0], "the X window")
            if size is not None:
                self.wait_for_focus()
                self.resize(*size)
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
        return self.process.returncode, POPUP_WARNING.sub("", self.log.read()).strip()

    def save_picture(self, path):
        # Without its window, ImageMagick would wait for a click on another.
        if self.process.poll() is None:
            subprocess.run(["import", "-window", self.id, path], timeout=PATIENCE_SECONDS)

    def settle(self, pause=SHORT_PAUSE_SECONDS):
        """Waits until the program has handled all input, finished its work and drawn the result.

        The kernel is asked whether it sleeps, because on a busy machine the time that has passed
        proves nothing. A program that shows progress wakes again and again, and is left to it.
        """
        pid = self.process.pid
        for _ in range(round(RESTLESS_SECONDS / pause)):
            assert self.process.poll() is None, "the program has ended"
            wait_for(lambda: not read_activity(pid)[0], "the program to finish its work")
            before = read_activity(pid)
            # Once the X server has answered this, it has also answered the program.
            xdotool("getmouselocation")
            time.sleep(pause)
            if not before[0] and read_activity(pid) == before:
                return

    def wait_until(self, probe, wanted):
        """Like wait_for(), but what the window shows only on its way to rest does not count."""
        def is_true_at_rest():
            self.settle(LONG_PAUSE_SECONDS)
            return probe()
        return wait_for(is_true_at_rest, wanted)

    def resize(self, width, height):
        self.settle()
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
        """Lists and tables make new rows as they change, so this waits for rest first."""
        self.settle()
        return wait_for(lambda: list(itertools.islice(self._search(name, role), 1)),
                        f"“{name}”")[0]

    def read_table(self, name):
        """The texts of its first rows."""
        rows = self.find_all(name)[-1]
        return [[node.name for node in walk(row) if node.getRoleName() == "label"]
                for row in itertools.islice(rows, TABLE_ROWS)]

    def wait_for_row(self, table, number, *texts):
        """Waits until the row starts with these texts."""
        self.wait_until(lambda: self.read_table(table)[number][:len(texts)] == list(texts),
                        lambda: f"{texts} in row {number} of {self.read_table(table)}")

    def texts(self):
        return [node.name for node in self.find_all(role="label")]

    def wait_for_text(self, part):
        return self.wait_until(lambda: next((node.name for node in self._search(None, "label")
                                             if part in node.name), None),
                               lambda: f"“{part}” among {self.texts()}")

    def describe(self, graph="Flame graph"):
        """Returns the graph's description, or nothing if there is no such graph."""
        node = next(self._search(graph, "image" if graph == "Timeline" else None), None)
        return "" if node is None else node.description

    def wait_for_frame(self, start, graph="Flame graph"):
        """Waits until the graph's description, which is the selected frame, starts like this."""
        self.wait_until(lambda: self.describe(graph).startswith(start),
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
        self.settle()
        wait_for(try_once, f"the action {name}")

    def activate(self, label):
        """Activates the button or menu item that shows this text, in any window."""
        def is_control(node):
            return node.getRoleName().endswith(("button", "menu item"))

        def find_control():
            found = [node if is_control(node) else pyatspi.findAncestor(node, is_control)
                     for node in self.find_all(label)]
            return [node for node in found if node is not None]
        self.settle()
        wait_for(find_control, f"“{label}”")[0].queryAction().doAction(0)

    def choose(self, menu, item):
        self.click(self.find(menu))
        if item is not None:
            self.activate(item)

    def wait_for_focus(self):
        """Waits until keys go to the main window."""
        wait_for(lambda: find_focused_x_window() == self.id, "the window to get the focus")

    def wait_for_dialog(self, title):
        """Waits until keys go to the dialog. Newer toolkits show some inside the main window."""
        def has_focus():
            if own_windows := find_x_windows("--name", f"^{title}$"):
                return find_focused_x_window() in own_windows
            return self.find_all(title, "dialog") or self.find_all(title, "alert")
        self.wait_until(has_focus, f"the dialog “{title}”")

    def choose_file(self, title, key, path):
        """Answers a file chooser, in which the key selects the name."""
        self.wait_for_dialog(title)

        # Its completion would garble a name that is typed quickly.
        def find_entry():
            self.press(key)
            self.settle(LONG_PAUSE_SECONDS)
            return [node for node in self.find_all(role="text")
                    if node.getState().contains(pyatspi.STATE_FOCUSED)]
        wait_for(find_entry, "the name")[-1].queryEditableText().setTextContents(str(path))

        # It ignores Return until it has looked at the name, and does not show when that is.
        def is_answered():
            self.settle(LONG_PAUSE_SECONDS)
            if not find_x_windows("--name", f"^{title}$"):
                return True
            self.press("Return")
        wait_for(is_answered, f"the dialog “{title}” to close")
        self.wait_for_focus()

    @staticmethod
    def area(node):
        return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)

    def point_at(self, node, x=0.5, y=0.5, dy=0):
        """Moves the pointer to a fraction of node's width and height, and dy pixels down."""
        # A pane that appears is known to screen readers a frame before it moves the others.
        self.settle()
        area = self.area(node)
        assert area.width > 0, f"“{node.name}” has no place in the window"

        # Places are counted from the node's own window. A dialog that takes input has the focus.
        top = pyatspi.findAncestor(node, lambda above: above.parent == self.application)
        x_window = self.id if top == self.frame else find_focused_x_window()
        outer = int(xdotool("getwindowgeometry", "--shell", x_window).split("WIDTH=")[1].split()[0])

        # GTK 4.8 counts from inside the window's border. GTK 4.22 takes that border off twice.
        frame = self.area(top)
        border = (outer - frame.width) // 2 - 2 * frame.x
        xdotool("mousemove", "--window", x_window, int(border + area.x + area.width * x),
                int(border + area.y + area.height * y + dy))
        self.settle()

    def drag(self, node, start, end, y=0.5, key=None):
        self.point_at(node, start, y)
        xdotool(*(["keydown", key] if key else []), "mousedown", 1)
        self.point_at(node, (start + end) / 2, y)
        self.point_at(node, end, y)
        xdotool("mouseup", 1, *(["keyup", key] if key else []))

    def click(self, node, button=1, **where):
        self.point_at(node, **where)
        self.click_here(button)

    def click_here(self, button=1):
        """Holds the button until the program has seen it go down.

        After a layout, GTK makes up a motion event from the state that the pointer has by then. If
        the button is already up again, that event cancels the click.
        """
        xdotool("mousedown", button)
        self.settle()
        xdotool("mouseup", button)

    def point_at_frame(self, name, x, graph="Flame graph"):
        """Moves up the graph at a fraction of its width until the status line names the frame."""
        node = self.find(graph)
        status = self.find("Status")[0]
        self.settle(LONG_PAUSE_SECONDS)
        seen = []
        for height in range(ROW_HEIGHT // 2, self.area(node).height, ROW_HEIGHT):
            self.point_at(node, x, 1, -height)
            seen.append(status.name)
            if seen[-1] == name:
                return
        raise AssertionError(f"“{name}” is not among the frames at {x}: {seen}")

    def tab_to(self, start, key="Tab"):
        """Presses the key until the name of what has the focus starts like this."""
        for _ in range(MAX_TABS):
            self.press(key)
            self.settle()
            names = wait_for(lambda: [node.name for node in walk(self.application)
                                      if node.getState().contains(pyatspi.STATE_FOCUSED)] or [""],
                             "the focus")
            if names[-1].startswith(start):
                return
        raise AssertionError(f"the focus never reached “{start}”")

    def press(self, *keys):
        """Newer versions of xdotool add Alt to a function key, unless it is given by its code."""
        self.settle()
        xdotool("key", *(re.sub(r"\bF(\d+)$", lambda key: str(F1_CODE - 1 + int(key[1])), name)
                         for name in keys))

    def type(self, text):
        self.settle()
        xdotool("type", "--", text)


class WindowTest(unittest.TestCase):
    """Each test gets a scratch folder, and fails if the program warns or crashes."""

    def setUp(self):
        gc.collect()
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
