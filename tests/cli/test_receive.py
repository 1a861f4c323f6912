"""The receiver, with OpenTelemetry's own SDK and with all that a sender can get wrong."""

import gzip
import json
import os
import resource
import signal
import socket
import subprocess
import unittest
import urllib.parse
from pathlib import Path

import sender
from runner import CommandTest, wait_until
from sender import JSON, PROTOBUF
from tools import require

ROOT = Path(__file__).resolve().parents[2]
SDK = ROOT / "build" / "opentelemetry" / "node_modules"
MEGABYTE = 1 << 20


class ReceiverTest(CommandTest):
    def listen(self, *options, **settings):
        # Only with whole stacks can ASan tell the leak of an old libsoup from any of ours.
        asan = os.environ.get("ASAN_OPTIONS", "") + ":fast_unwind_on_malloc=0"
        self.receiver = self.start("receive", "-o", "out", "--port", "0", *options,
                                   env={"ASAN_OPTIONS": asan}, **settings)
        self.address = self.receiver.stderr.readline().split()[-1]
        self.port = urllib.parse.urlsplit(self.address).port

    def stop(self):
        """Returns what it has said."""
        self.receiver.send_signal(signal.SIGINT)
        said = self.receiver.stderr.read()
        self.assertEqual(self.receiver.wait(), 0, said)
        return said

    def post(self, *arguments, **settings):
        return sender.post(self.address, *arguments, **settings)

    def count(self):
        return self.json("info", "--strict", "out")["units"]["count"]

    def open_socket(self):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        self.addCleanup(connection.close)
        return connection

    def start_request(self, *headers):
        connection = self.open_socket()
        lines = ["POST /v1/traces HTTP/1.1", "Host: localhost", f"Content-Type: {JSON}", *headers]
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        return connection


class Sdk(ReceiverTest):
    def send(self, exporter, count, **variables):
        require("node")
        if not SDK.is_dir():
            raise unittest.SkipTest("OpenTelemetry’s SDK is absent; “./run test” installs it")
        environment = {"PATH": os.environ["PATH"], "NODE_PATH": str(SDK),
                       "OTEL_EXPORTER_OTLP_ENDPOINT": self.address, **variables}
        program = Path(__file__).parent / "programs" / "opentelemetry" / "shop.js"
        return subprocess.run(["node", program, exporter, str(count)], env=environment,
                              capture_output=True, text=True, timeout=100)

    def test_the_planted_cause_is_found_in_either_encoding(self):
        stacks = set()
        for exporter, compression in ("proto", "none"), ("proto", "gzip"), ("http", "gzip"):
            self.listen()
            sent = self.send(exporter, 1300, OTEL_EXPORTER_OTLP_COMPRESSION=compression)
            self.assertEqual((sent.returncode, sent.stderr), (0, ""))
            self.assertEqual(self.stop(), "tailfire-cli: note: received 5200 spans\n")

            report = self.output("diagnose", "--strict", "out")
            self.assertRegex(report, r" 1\. stock: look up takes")
            self.assertIn("oslo", report)
            stacks.add(self.output("fold", "--where", "rows=3", "--where", "share=0.5", "--where",
                                   "cached=false", "--group", "attribute:shelves", "out"))
        self.assertEqual(len(stacks), 1)
        self.assertIn('["a","ü"]', stacks.pop())

    def test_its_grpc_exporter_gets_a_hint(self):
        self.listen()
        self.send("grpc", 1, OTEL_EXPORTER_OTLP_TIMEOUT="1000")
        self.assertIn("it came as gRPC", self.stop())


class Receiving(ReceiverTest):
    def test_both_encodings_are_answered_in_kind(self):
        self.listen()
        self.assertTrue(self.address.startswith("http://127.0.0.1:"))
        spans = sender.make_spans(0, 40)
        for body, kind, empty in [(sender.as_json(spans[:21]), JSON + "; charset=utf-8", b"{}"),
                                  (sender.as_protobuf(spans[21:40]), PROTOBUF, b"")]:
            answer = self.post(body, kind)
            self.assertEqual((answer.status, answer.body), (200, empty))
            self.assertTrue(kind.startswith(answer.headers["Content-Type"]))
        self.post(gzip.compress(sender.as_json(spans[40:61])), Content_Encoding="gzip")
        self.post(iter([gzip.compress(sender.as_protobuf(spans[61:]))]), PROTOBUF,
                  Content_Encoding="gzip")

        self.receiver.kill()
        (self.folder / "same").write_bytes(sender.as_json(spans))
        self.assertEqual(self.output("fold", "--strict", "out"), self.output("fold", "same"))

    def test_metrics_logs_and_empty_exports_are_dropped(self):
        self.listen()
        for path, body, kind in [("/v1/metrics", b'{"resourceMetrics":[{}]}', JSON),
                                 ("/v1/logs", b"\n\0", PROTOBUF), ("/v1/traces", b"{}", JSON),
                                 ("/v1/traces", b"", PROTOBUF)]:
            self.assertEqual(self.post(body, kind, path).status, 200)
        self.assertEqual(self.stop(), "tailfire-cli: note: received 0 spans\n")
        self.assertEqual((self.folder / "out").read_bytes(), b"")

    def test_unusable_spans_are_a_partial_success(self):
        self.listen()
        spans = sender.make_spans(0, 2) + [(0, 1, 0, "no trace", 5, 6), (9, 1, 0, "no end", 5, 0)]
        self.assertEqual(json.loads(self.post(sender.as_json(spans)).body)["partialSuccess"]
                         ["rejectedSpans"], "2")
        self.assertEqual(self.post(sender.as_protobuf(spans[-1:]), PROTOBUF).body[2:4], b"\x08\x01")
        self.assertIn("rejected spans that lack", self.stop())
        self.assertEqual(self.count(), 2)

    def test_what_is_refused_harms_nothing(self):
        self.listen()
        good = sender.as_json(sender.make_spans(0, 3))
        binary = sender.as_protobuf(sender.make_spans(0, 3))
        packed = {"Content_Encoding": "gzip"}
        for status, body, settings in [
                (400, good[:-9], {}), (400, good + b"x", {}), (400, b"[]", {}), (400, b"", {}),
                (400, b'{"resourceSpans":7}', {}), (400, b'{"resourceSpans":[7]}', {}),
                (400, b"[" * 100000, {}), (400, binary[:-1], {"kind": PROTOBUF}),
                (400, good, {"kind": PROTOBUF}), (400, good, packed),
                (400, gzip.compress(good)[:-1], packed),
                (413, gzip.compress(bytes(65 * MEGABYTE), 1), packed),
                (413, b'{"resourceSpans":[' + b"{}," * 2_100_000 + b"{}]}", {}),
                (415, good, {"kind": "text/plain"}), (415, good, {"Content_Encoding": "br"}),
                (404, good, {"path": "/"}), (405, None, {"method": "GET"}),
                (403, good, {"Origin": "https://example.test"}), (403, good, {"Origin": "null"}),
                (403, good, {"Host": "rebound.example.test"}),
                (403, None, {"method": "OPTIONS", "Origin": "https://example.test"}),
                (403, None, {"method": "GET", "Sec_Fetch_Site": "cross-site"})]:
            with self.subTest(status=status, settings=settings):
                answer = self.post(body, **settings)
                self.assertEqual(answer.status, status)
                self.assertIn(b"it", answer.body)
                self.assertNotIn("access-control", str(answer.headers).lower())

        self.assertEqual(self.post(good, Host="localhost").status, 200)
        self.assertEqual(self.stop().count("it came from a web page"), 1)
        self.assertEqual(self.count(), 3)

    def test_too_large_is_refused_before_it_is_sent(self):
        self.listen()
        self.assertIn(b" 413 ", self.start_request("Content-Length: 9999999999").recv(999))

        endless = self.start_request("Transfer-Encoding: chunked")
        for _ in range(70):
            endless.sendall(b"100000\r\n" + bytes(MEGABYTE) + b"\r\n")
        self.assertIn(b" 413 ", endless.recv(999))
        self.assertIn("larger than 64 MB", self.stop())

    def test_too_much_at_once_is_to_be_retried(self):
        self.listen()
        connections = [self.start_request(f"Content-Length: {61 * MEGABYTE}") for _ in range(3)]
        for connection in connections:
            connection.sendall(bytes(60 * MEGABYTE))
        self.assertRegex(connections[2].recv(999), rb"(?s) 429 .*Retry-After: 1")
        self.assertEqual(self.post(sender.as_json(sender.make_spans(0, 1))).status, 200)
        self.stop()

    def test_closed_connections_are_let_go(self):
        self.listen()
        descriptors = Path(f"/proc/{self.receiver.pid}/fd")
        self.post(b"{}")
        n_before = len(list(descriptors.iterdir()))
        for _ in range(20):
            self.post(b"{}")
            self.open_socket().close()
            self.start_request("Content-Length: 9").close()
        wait_until(lambda: len(list(descriptors.iterdir())) <= n_before)
        self.stop()

    def test_grpc_gets_a_hint(self):
        self.listen()
        connection = self.open_socket()
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
        self.assertIn("OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf", self.receiver.stderr.readline())

    def test_a_port_in_use_spares_the_file(self):
        self.listen()
        self.write("old", "kept")
        self.assert_fails(1, f"port {self.port} is in use", "receive", "-o", "old", "--port",
                          self.port)
        self.assertEqual((self.folder / "old").read_text(), "kept")
        self.assert_fails(1, "another receiver", "receive", "-o", "out", "--port", "0")

    def test_a_full_disk_ends_it_with_a_whole_file(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
        self.listen(preexec_fn=limit_files, restore_signals=False)
        self.assertEqual(self.post(sender.as_json(sender.make_spans(0, 2))).status, 200)
        self.assertEqual(self.post(sender.as_json(sender.make_spans(2, 90))).status, 503)
        self.assertIn("cannot write out", self.receiver.stderr.read())
        self.assertEqual((self.receiver.wait(), self.count()), (1, 2))

    def test_wrong_calls_and_the_duration(self):
        for options in ["--port", "65536"], ["--listen", "example.test"], ["--last", "x"], ["in"]:
            self.assertEqual(self.call("receive", "-o", "out", *options).returncode, 2)
        self.output("receive", "-o", "out", "--port", "0", "--duration", "0.1")

    def test_findings_come_while_it_listens(self):
        self.listen("--last", "60")
        self.post(sender.as_protobuf(sender.make_spans(0, 1000, slow_every=17)), PROTOBUF)
        self.assertIn("shop: query takes", self.receiver.stderr.readline())
        self.stop()
