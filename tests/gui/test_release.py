"""What programs and stored settings can rely on. A line of released.txt is never taken out."""

import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from driver import EXAMPLES, PROGRAM, WindowTest
from gi.repository import Gio, GLib

APP = "io.github.tailfire.Tailfire"
CLI = os.environ["TAILFIRE_CLI"]
RELEASED = Path(__file__).with_name("released.txt")
JSON_CALLS = [("info", "shop.perf.txt.gz"), ("top", "shop.perf.txt.gz"),
              ("explain", "hotrod.json.gz"), ("templates", "build"), ("info", "hotrod.json.gz"),
              ("diagnose", "hotrod.json.gz")]


# Every key of release 0.1.0, with a value other than its default, as GLib's key file holds them.
SETTINGS_1 = """[io/github/tailfire/Tailfire]
orientation='icicle'
colors='module'
style='dark'
units='smallest'
order='alphabetical'
change-colors='self'
change-threshold=2.5
merge-sides=true
shared-scale=true
show-details=false
details-width=333
show-threads=false
threads-width=222
thread-order='name'
window-size=(1100, 700)
window-maximized=true
source-folder='file:///usr/src'
jaeger-search='http://jaeger.invalid:16686/search?service=shop'
recent-inputs=['{recent}']
"""


def output(*call):
    return subprocess.check_output(call, text=True, stderr=subprocess.DEVNULL)


def list_flags(*call):
    return set(re.findall(r"^  (?:(-\w), )?(--[\w-]+)", output(*call, "--help"), re.M))


def list_calls():
    """The flags that all the commands which read a profile share are listed once."""
    commands = {name: list_flags(CLI, name)
                for name in re.findall(r"^  (\w+) ", output(CLI, "--help"), re.M)}
    shared = commands["fold"]
    for name, flags in commands.items():
        yield f"command {name}" + (" reads" if shared <= flags else "")
        commands[name] = flags - shared if shared <= flags else flags
    for name, flags in {**commands, "reads": shared, "window": list_flags(PROGRAM)}.items():
        yield from (f"flag {name} {form}" for forms in flags for form in forms if form)


def list_keys(value, path):
    if isinstance(value, dict):
        for key, member in value.items():
            yield f"key {path} {key}"
            yield from list_keys(member, f"{path} {key}")
    elif isinstance(value, list) and value:
        yield from list_keys(value[0], path)


def list_settings():
    root = ElementTree.parse(EXAMPLES.parent / f"{APP}.gschema.xml")
    yield f"settings {root.find('schema').get('id')} {root.find('schema').get('path')}"
    for key in root.iter("key"):
        values = root.findall(f"enum[@id='{key.get('enum')}']/value")
        for form in [value.get("nick") for value in values] or [key.get("type")]:
            yield f"setting {key.get('name')} {form}"


def list_actions():
    for group, place in ("app", ""), ("win", "/window/1"):
        [actions] = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
            APP, f"/{APP.replace('.', '/')}{place}", "org.gtk.Actions", "DescribeAll", None, None,
            Gio.DBusCallFlags.NONE, -1)
        for name, (_, parameter, _) in actions.items():
            yield f"action {group}.{name} {parameter}".strip()


class Release(WindowTest):
    def test_the_list_is_what_is_offered(self):
        self.start().wait_for_text("Open a Profile")
        offered = {*list_calls(), *list_settings(), *list_actions()}
        for command, example in JSON_CALLS:
            offered.update(list_keys(json.loads(output(CLI, command, "--json", EXAMPLES / example)),
                                     command))
        released = set(RELEASED.read_text().splitlines())
        self.assertEqual(sorted(released - offered), [], "these must keep working")
        self.assertEqual(sorted(offered - released), [], f"add these to {RELEASED.name}")

    def test_settings_of_version_1_open_whole(self):
        stored = SETTINGS_1.format(recent=(EXAMPLES / "shop.perf.txt.gz").as_uri())
        (self.folder / "glib-2.0/settings").mkdir(parents=True)
        path = self.write("glib-2.0/settings/keyfile", stored)

        source = Gio.SettingsSchemaSource.new_from_directory(
            os.environ["TAILFIRE_BUILD"] + "/data", None, False)
        settings = Gio.Settings.new_full(source.lookup(APP, False),
                                         Gio.keyfile_settings_backend_new(str(path), "/", None))
        for key, value in (line.split("=", 1) for line in stored.splitlines()[1:]):
            self.assertEqual(settings.get_value(key), GLib.Variant.parse(None, value), key)
            self.assertNotEqual(settings.get_value(key), settings.get_default_value(key), key)

        window = self.start(size=None, environment={"GSETTINGS_BACKEND": "keyfile",
                                                    "XDG_CONFIG_HOME": str(self.folder)})
        window.click(window.find("shop.perf.txt.gz", "label"))
        window.wait_for_frame("All: Total 323,971,907 ns")
