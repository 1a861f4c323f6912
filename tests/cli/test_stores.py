"""Imitations of Tempo and Zipkin as INPUT, credentials, and a real Go program."""

import base64
import os
import random
import re
import subprocess
import time
import urllib.parse
from pathlib import Path

import servers
import stores
from runner import CommandTest, stop
from tools import require

HOUR = 3600 * 10**6


def spread(count, step):
    """Traces of one span, the newest ten minutes old, and the oldest first."""
    last = int(time.time() - 600) * 10**6
    return {f"{number + 1:032x}": [("GET /", last - (count - 1 - number) * step, 700 + number)]
            for number in range(count)}


class StoreTest(CommandTest):
    def serve(self, behave, traces):
        chance = random.Random(1)
        self.mock = servers.Mock(self, traces)
        self.mock.behave = behave
        self.mock.choose = lambda names, count: chance.sample(names, min(count, len(names)))
        self.search = f"{self.mock.address}/search?service=shop"

    def assert_gets(self, address, traces, *options):
        self.write("same.json", servers.as_file(traces))
        self.assertEqual(self.output("fold", *options, address), self.output("fold", "same.json"))

    def find_queries(self, path):
        addresses = [urllib.parse.urlsplit(target) for target, _ in self.mock.requests]
        return [dict(urllib.parse.parse_qsl(address.query)) for address in addresses
                if address.path == path]


class Both(StoreTest):
    def test_every_trace_comes_despite_a_silent_limit(self):
        for behave in stores.Tempo(), stores.zipkin:
            self.serve(behave, spread(300, 130_000))
            self.mock.cap = 40
            self.assert_gets(self.search, self.mock.traces, "--strict")

    def test_a_range_longer_than_the_server_takes(self):
        for behave in stores.Tempo(), stores.zipkin:
            self.serve(behave, spread(20, 24 * HOUR))
            self.assert_gets(self.search + "&lookback=3w", self.mock.traces, "--strict")

    def test_the_limit_keeps_the_newest_and_says_so(self):
        for behave in stores.Tempo(), stores.zipkin:
            self.serve(behave, spread(200, 70_000))
            self.assert_gets(self.search + "&limit=30", dict(list(self.mock.traces.items())[170:]))
            self.assertIn("newest 30 traces", self.call("fold", self.search + "&limit=30").stderr)

    def test_what_cannot_be_had_is_named(self):
        for behave in stores.Tempo(max_limit=50), stores.zipkin:
            self.serve(behave, spread(120, 1))
            self.mock.cap = 50
            self.assertIn("more traces start at one time", self.call("fold", self.search).stderr)

    def test_services_and_single_traces(self):
        traces = servers.make_traces(3)
        name = next(iter(traces))
        for behave, path in [(stores.Tempo(), "/api/v2/traces/"),
                             (stores.zipkin, "/zipkin/traces/"),
                             (stores.Tempo(has_v2=False), "/api/traces/")]:
            self.serve(behave, traces)
            self.assert_fails(2, "choose a service with --service: shop", "fold", self.mock.address)
            self.assert_gets(self.mock.address + path + name, {name: traces[name]}, "--strict")


class Tempo(StoreTest):
    def test_a_search_becomes_traceql(self):
        self.serve(stores.Tempo(), spread(2, HOUR))
        self.output("fold", self.search + '&operation=say+"hi"&minDuration=1.5s'
                    '&tags={"code":500,"a b":"x"}&tag=error:true')
        self.assertEqual(
            self.find_queries("/api/search")[0]["q"],
            r'{ resource.service.name = "shop" && name = "say \"hi\"" && '
            '(.code = "500" || .code = 500) && (."a b" = "x") && '
            '(.error = "true" || .error = true || status = error) && duration >= 1500ms }')

    def test_its_own_address_has_seconds(self):
        self.serve(stores.Tempo(), spread(5, HOUR))
        newer = dict(list(self.mock.traces.items())[3:])
        start = int(time.time()) - 7000
        self.assert_gets(f"{self.mock.address}/api/search?q={{}}&start={start}", newer)

    def test_lost_and_partial_traces_are_counted(self):
        tempo = stores.Tempo()
        self.serve(tempo, spread(9, HOUR))
        names = list(self.mock.traces)
        tempo.lost, tempo.partial = set(names[:2]), set(names[2:5])
        warnings = self.call("fold", self.search).stderr
        self.assertRegex(warnings, "2 of the 9 traces .* status 404: trace not found")
        self.assertIn("3 traces were cut short", warnings)

        tempo.lost = set(names)
        self.assert_fails(1, "9 of the 9 traces", "fold", self.search)


class Zipkin(StoreTest):
    def test_the_address_of_its_web_page(self):
        self.serve(stores.zipkin, spread(5, HOUR))
        end = int(time.time() - 3600) * 1000
        self.assert_gets(f"{self.mock.address}/zipkin/?serviceName=shop&spanName=get&lookback=2h"
                         f"&endTs={end}&annotationQuery=error+and+a%3Db&maxDuration=9000",
                         dict(list(self.mock.traces.items())[2:4]))
        asked = self.find_queries("/zipkin/api/v2/traces")[0]
        self.assertLessEqual({"serviceName": "shop", "spanName": "get", "minDuration": "1",
                              "maxDuration": "9000", "annotationQuery": "error and a=b"}.items(),
                             asked.items())


class Credentials(StoreTest):
    SECRETS = {"TAILFIRE_STORE_USER": "me", "TAILFIRE_STORE_PASSWORD": "s3 cret",
               "TAILFIRE_STORE_TENANT": "acme"}
    HEADERS = ("Basic " + base64.b64encode(b"me:s3 cret").decode(), "acme")

    def setUp(self):
        super().setUp()
        self.seen = set()
        self.serve(self.demand_login, spread(3, HOUR))

    def demand_login(self, handler):
        headers = handler.headers["Authorization"], handler.headers["X-Scope-OrgID"]
        self.seen.add(headers)
        if headers != self.HEADERS:
            return handler.reply("no org id\n", 401)
        stores.Tempo()(handler)

    def test_they_are_sent_and_never_shown(self):
        self.assert_fails(1, "status 401: no org id; put a bearer token", "fold", self.search)
        self.output("fetch", "-o", "saved", self.search, env=self.SECRETS)
        self.assertNotRegex((self.folder / "saved").read_text(), "acme|cret")

        self.mock.behave = lambda h: h.reply(f"{self.HEADERS} is s3 cret", 500)
        self.assert_fails(1, "status 500: ('Basic …', '…') is …\n", "fold", self.search,
                          env=self.SECRETS)
        self.assert_fails(1, "but not both", "fold", self.search,
                          env={**self.SECRETS, "TAILFIRE_STORE_TOKEN": "x"})

    def test_they_go_to_no_other_host(self):
        self.assert_fails(1, "name its host in TAILFIRE_STORE_HOST", "fold", self.search,
                          env={**self.SECRETS, "TAILFIRE_STORE_HOST": "localhost"})
        self.call("fold", f"{self.mock.address}/debug/pprof/heap", env=self.SECRETS)
        self.assertEqual(self.seen, {(None, None)})


class Go(CommandTest):
    def go(self, *arguments):
        environment = {**os.environ, "GOCACHE": str(self.folder / "cache"), "CGO_ENABLED": "0",
                       "GOPROXY": "off", "GO111MODULE": "off"}
        return subprocess.run(["go", *map(str, arguments)], cwd=self.folder, env=environment,
                              capture_output=True, text=True, check=True).stdout

    def total(self, *arguments):
        return sum(int(line.rsplit(" ", 1)[1])
                   for line in self.output("fold", *arguments).splitlines())

    def test_a_running_program_gives_the_totals_of_pprof(self):
        require("go")
        self.go("build", "-o", "profiled", Path(__file__).parent / "programs" / "profiled.go")
        program = subprocess.Popen([self.folder / "profiled"], stdout=subprocess.PIPE, text=True)
        self.addCleanup(stop, program)
        address = program.stdout.readline().strip() + "/debug/pprof"

        for page, unit, function in [("profile?seconds=1", "ns", "main.spin"),
                                     ("heap?gc=1", "B", "main.hoard")]:
            self.output("fetch", "-o", "saved", f"{address}/{page}")
            report = self.go("tool", "pprof", "-top", "-unit", unit, "saved")
            self.assertEqual(self.total("saved"), int(re.search(r"of (\d+)\w+ total", report)[1]))
            self.assertIn(function, self.output("fold", "saved"))
        self.assertIn("main.hoard", self.output("fold", "--strict", f"{address}/heap"))

        self.assert_fails(1, "status 404: Unknown profile", "fold", f"{address}/nothing")
        self.assert_fails(2, "this page is no profile", "fold", f"{address}/")
