"""A Jaeger server as INPUT: the real one, and a mock for all that can go wrong."""

import json
import random
import subprocess
import urllib.parse

import servers
from runner import CommandTest
from tools import require

TOKEN = {"TAILFIRE_JAEGER_TOKEN": "s3cret"}


class JaegerTest(CommandTest):
    def assert_same(self, address, traces, *options):
        self.write("same.json", servers.as_file(traces))
        for command in ["fold"], ["fold", "--percentile", "P99-100", "--min-units", "1"]:
            self.assertEqual(self.output(*command, *options, address),
                             self.output(*command, *options, "same.json"))


class Real(JaegerTest):
    @classmethod
    def setUpClass(cls):
        cls.traces = servers.make_traces(1100)
        cls.address = servers.start_jaeger(cls.addClassCleanup, cls.traces)

    def test_several_pages_equal_the_file(self):
        self.assert_same(self.address, self.traces, "--strict", "--service", "shop")

    def test_the_download_can_be_saved(self):
        self.output("fetch", "-o", "saved.json", f"{self.address}/search?service=shop&lookback=1h")
        saved = json.loads((self.folder / "saved.json").read_text())["data"]
        self.assertCountEqual([trace["traceID"] for trace in saved], self.traces)
        self.assert_same("saved.json", self.traces, "--strict")

    def test_operation_and_time(self):
        start = list(self.traces.values())[300][0][1]
        wanted = {name: spans for name, spans in self.traces.items()
                  if spans[0][0] == "GET /cart" and spans[0][1] >= start}
        self.assert_same(f"{self.address}/api/traces?service=shop&operation=GET+%2Fcart"
                         f"&start={start}&maxDuration&tags=", wanted, "--strict")

    def test_the_limit_is_named(self):
        result = self.call("fold", f"{self.address}/search?service=shop&limit=302")
        self.assertIn("the limit cut the result to the newest 302 traces", result.stderr)
        self.output("fold", "--strict", f"{self.address}/search?service=shop&limit=1100")

    def test_one_trace(self):
        name = next(iter(self.traces))
        self.assert_same(f"{self.address}/trace/{name}", {name: self.traces[name]})
        self.assert_fails(1, "status 404: trace not found", "fold", f"{self.address}/trace/abc")

    def test_the_newer_api_gives_the_same(self):
        address = f"{self.address}/api/v3/traces"
        self.assert_same(f"{address}?query.service_name=shop", self.traces, "--strict")
        self.output("fetch", "-o", "saved.json", "--service", "shop", address)
        saved = json.loads((self.folder / "saved.json").read_text())["data"]
        self.assertCountEqual([trace["traceID"] for trace in saved], self.traces)

        name = next(iter(self.traces))
        self.assert_same(f"{address}/{name}", {name: self.traces[name]})
        self.assert_fails(1, "no trace matches", "fold", "--service", "x", address)
        self.assert_fails(2, "choose a service with --service: ", "fold", address)

    def test_wrong_addresses(self):
        self.assert_fails(2, "choose a service with --service: ", "fold", self.address)
        self.assert_fails(1, "no trace matches", "fold", "--service", "x", self.address)
        self.assert_fails(1, "not from Jaeger’s API", "fold", f"{self.address}/x?service=shop")


class Mocked(JaegerTest):
    def setUp(self):
        super().setUp()
        self.mock = servers.Mock(self, servers.make_traces(600))
        self.search = f"{self.mock.address}/search?service=shop"

    def fail_on_page(self, number, behave):
        usual = self.mock.behave
        self.mock.behave = lambda h: (behave if len(self.mock.requests) == number else usual)(h)

    def test_a_silent_limit_below_the_page_size(self):
        self.mock.cap = 40
        self.assert_same(self.search, self.mock.traces, "--strict")

    def test_more_traces_at_one_time_than_fit_a_page(self):
        self.mock.traces = dict.fromkeys(self.mock.traces, [("a", 10**15, 7)])
        self.assertEqual(self.output("fold", "--strict", self.search), "[shop] a 4200\n")

    def test_the_limit_keeps_the_newest(self):
        self.assert_same(self.search + "&limit=300", dict(list(self.mock.traces.items())[300:]))

    def test_a_store_that_does_not_send_the_newest(self):
        chance = random.Random(1)
        newest = dict(list(self.mock.traces.items())[300:])
        for self.mock.choose in (lambda names, count: names[:count],
                                 lambda names, count: chance.sample(names, min(count, len(names)))):
            for self.mock.cap in 10**6, 70:
                self.assert_same(self.search, self.mock.traces, "--strict")
                self.assert_same(self.search + "&limit=300", newest)

    def test_what_cannot_be_had_is_named(self):
        self.mock.cap = 40
        for number, name in enumerate(self.mock.traces):
            self.mock.traces[name] = [("a", 10**15 + 10 * (number // 100), 7)]
        self.assertIn("more traces start at one time than the server sends",
                      self.call("fold", self.search).stderr)

    def test_a_server_with_only_the_newer_api(self):
        self.mock.behave = servers.Handler.answer_as_v3_only
        self.assert_same(self.search, self.mock.traces, "--strict")
        self.assert_same(f"{self.mock.address}/search?service=__all_services__", self.mock.traces)
        self.assert_fails(2, "choose a service with --service: shop", "fold", self.mock.address)
        self.assert_fails(1, "no trace matches", "fold", self.search + "x")

        self.output("fold", self.search + '&tags={"a":"b"}&tag=c:d:e&minDuration=1ms')
        query = urllib.parse.parse_qs(urllib.parse.urlsplit(self.mock.requests[-1][0]).query)
        self.assertEqual((json.loads(query["query.attributes"][0]), query["query.duration_min"]),
                         ({"a": "b", "c": "d:e"}, ["1ms"]))

    def test_addresses_of_the_web_page(self):
        one, two = list(self.mock.traces)[:2]
        for path, count in [
                ("/search?service=shop&operation=all&lookback=2w", 600),
                ("/search?service=shop&operation=__all_operations__&uiEmbed=v0", 600),
                ("/deep-dependencies?service=shop", 600), (f"/trace/{one}?uiFind=a", 1),
                (f"/trace/{one}...{two}?cohort={one}", 2),
                (f"/search?traceID={one}&span=1@{two}", 2)]:
            self.assertEqual(self.json("info", self.mock.address + path)["units"]["count"], count)

    def test_a_busy_server_is_asked_again(self):
        self.fail_on_page(2, lambda handler: handler.reply("", 429, **{"Retry-After": "1"}))
        self.assert_same(self.search, self.mock.traces, "--strict")
        for seconds, message in ("0", "status 503"), ("3600", "asks to wait for"):
            self.mock.behave = lambda handler: handler.reply("", 503, **{"Retry-After": seconds})
            self.assert_fails(1, message, "fold", self.search)

    def test_an_endless_answer(self):
        def babble(handler):
            handler.send_response(200)
            handler.end_headers()
            while not self.mock.is_over.is_set():
                handler.wfile.write(b" " * 2**20)
        self.mock.behave = babble
        self.assert_fails(1, "longer than 512 MB", "fold", self.search)

    def test_endless_paging(self):
        def invent(handler):
            query = dict(urllib.parse.parse_qsl(urllib.parse.urlsplit(handler.path).query))
            start = int(query.get("start", 1))
            handler.reply(servers.as_file({f"{len(self.mock.requests)}-{number}":
                                           [("a", start + 1 + number, 7)]
                                           for number in range(250)}))
        self.mock.behave = invent
        self.assertIn("more traces than the limit", self.call("fold", self.search).stderr)

    def test_as_a_base(self):
        self.write("same.json", servers.as_file(self.mock.traces))
        self.assertEqual(self.output("diff", self.search, "same.json"),
                         self.output("diff", "same.json", "same.json"))

    def test_errors(self):
        for status, body, message in [
                (500, {"errors": [{"msg": "storage\x1b is down"}]}, "status 500: storage  is down"),
                (502, "<html>", "status 502: Bad Gateway"),
                (401, "", "put a bearer token in TAILFIRE_JAEGER_TOKEN"),
                (200, "<html>", "not from Jaeger’s API"),
                (200, '{"data":[{"a":}]}', "not from Jaeger’s API"),
                (200, '{"data":[{"traceID":', "answer is cut off")]:
            self.mock.behave = lambda handler: handler.reply(body, status)
            self.assert_fails(1, message, "fold", self.search)
        self.assert_fails(1, "refused", "fold", f"http://{servers.find_ports(1)[0]}?service=a")
        self.assert_fails(2, "limit: “x” is not", "fold", self.search + "&limit=x")

    def test_a_later_error_keeps_the_first_page(self):
        self.fail_on_page(2, lambda handler: handler.reply("", 503))
        self.assertRegex(self.call("fetch", "-o", "saved", self.search).stderr,
                         "warning: .*status 503.*only 250 traces came before that, which may bias")
        self.assertEqual(len(json.loads((self.folder / "saved").read_text())["data"]), 250)

    def test_a_reply_cut_short_keeps_its_whole_traces(self):
        def cut(handler):
            body = json.dumps(handler.find())
            handler.reply(body[:len(body) * 21 // 500], length=len(body))
        self.fail_on_page(1, cut)
        result = self.call("fold", self.search)
        self.assertEqual(result.returncode, 0)
        self.assertIn("answer is cut off; only 10 traces came", result.stderr)

    def test_stalls(self):
        for before in None, '{"data":[':
            def stall(handler):
                if before:
                    handler.reply(before, length=1000)
                self.mock.is_over.wait()
            self.mock.behave = stall
            self.assert_fails(1, "silent for 1 second", "fold", self.search + "&timeout=1")

    def test_the_token_is_sent_and_never_shown(self):
        self.output("fetch", "-o", "saved", self.search, env=TOKEN)
        self.assertEqual({token for _, token in self.mock.requests}, {"Bearer s3cret"})
        self.assertNotIn("s3cret", (self.folder / "saved").read_text())

        self.mock.behave = lambda h: h.reply({"errors": [{"msg": h.headers["Authorization"]}]}, 400)
        self.assert_fails(1, "status 400: Bearer …\n", "fold", self.search, env=TOKEN)
        result = self.call("fold", self.search.replace("//", "//me:s3cret@"))
        self.assertIn("must not hold a password", result.stderr)
        self.assertNotIn("s3cret", result.stderr)

    def test_what_is_no_address(self):
        for address in "http://", "http://127.0.0.1;x", "http://[::1":
            self.assertIn("not an address such as", self.call("fold", address).stderr)

    def test_the_token_goes_to_no_other_host(self):
        other = servers.Mock(self, {})
        self.output("fold", self.search, env={**TOKEN, "TAILFIRE_JAEGER_HOST": "localhost"})
        self.assertEqual({token for _, token in self.mock.requests}, {None})
        self.mock.behave = lambda h: h.reply("", 302, Location=other.address + h.path)
        self.assert_fails(1, f"redirects to {other.address};", "fold", self.search, env=TOKEN)
        self.assertEqual(other.requests, [])

    def test_redirections_within_the_server(self):
        self.fail_on_page(1, lambda h: h.reply("", 307, Location="/jaeger" + h.path))
        self.assert_same(self.search, self.mock.traces)
        self.mock.behave = lambda h: h.reply("", 307, Location=h.path)
        self.assert_fails(1, "in a circle", "fold", self.search)

    def test_certificates_are_checked(self):
        require("openssl")
        pem = self.folder / "own.pem"
        pem.write_bytes(subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "-", "-subj",
             "/CN=mock", "-addext", "subjectAltName=IP:127.0.0.1"],
            capture_output=True, check=True).stdout)
        mock = servers.Mock(self, self.mock.traces, pem)
        search = f"{mock.address}?service=shop"
        self.assert_fails(1, "certificate is not trusted", "fold", search, env=TOKEN)
        self.assert_fails(1, "is for another name", "fold",
                          search.replace("127.0.0.1", "localhost"), env={"SSL_CERT_FILE": str(pem)})
        self.assertEqual(mock.requests, [])
        self.assertEqual(self.output("fold", search, env={"SSL_CERT_FILE": str(pem)}),
                         self.output("fold", self.search))
