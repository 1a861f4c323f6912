"""Stripped binaries: their nameless functions, and their symbols from a debuginfod server."""

import re
import socket
import subprocess

from runner import CommandTest
from symbol_server import find_free_port, record_stripped, start_debuginfod


class Stripped(CommandTest):
    def setUp(self):
        super().setUp()
        self.path = record_stripped(self.folder)

    def servers(self, address):
        return {"DEBUGINFOD_URLS": address, "no_proxy": "127.0.0.1"}

    def test_functions_are_told_apart_only_on_request(self):
        symbols = subprocess.check_output(["nm", "-C", self.folder / "served/debug"], text=True)
        start = re.search(r"^0*(\w+) . void shop::grind<int>", symbols, re.MULTILINE)[1]
        self.assertIn(f";workload+0x{start} ", self.output("fold", "--split-unknown", self.path))
        self.assertNotIn("+0x", self.output("fold", self.path))

    def test_addresses_of_two_builds_are_not_compared(self):
        (self.folder / "old").mkdir()
        old = record_stripped(self.folder / "old", "-O0")
        for base, is_split in (self.path, True), (old, False):
            stacks = self.output("diff", "--split-unknown", "--base-input", base, self.path)
            self.assertEqual("workload+0x" in stacks, is_split)

    def test_symbols_are_downloaded_and_kept(self):
        server = self.servers(start_debuginfod(self, self.folder))
        self.assertIn("shop::grind<int>",
                      self.output("fold", "--debuginfod", self.path, env=server))
        self.assertIn("shop::grind<int>", self.output("fold", self.path))

    def test_no_server_is_asked_without_the_option(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.output("fold", self.path,
                        env=self.servers(f"http://127.0.0.1:{listener.getsockname()[1]}"))
            listener.setblocking(False)
            self.assertRaises(BlockingIOError, listener.accept)

    def test_a_failed_download_says_why(self):
        for address, reason in (("", "DEBUGINFOD_URLS names no server"),
                                (f"http://127.0.0.1:{find_free_port()}", "Connection refused")):
            result = self.call("fold", "--debuginfod", self.path, env=self.servers(address))
            self.assertIn(f"workload (not downloaded: {reason})", result.stderr)
