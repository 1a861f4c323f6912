"""Following, snapshots, recording, receiving and stores in the window."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from driver import PROGRAM, WindowTest, wait_for

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
import sender  # noqa: E402
import servers  # noqa: E402
import stores  # noqa: E402
import targets  # noqa: E402


def samples(thread, function, *times):
    return "".join(f"{thread} 1/{len(thread)} {time}.0: 1 cycles:\n\t1 {function} (m)\n"
                   "\t1 main (m)\n\n" for time in times)


def fold(*arguments):
    return subprocess.check_output([os.environ["TAILFIRE_CLI"], "fold", *arguments], text=True,
                                   stderr=subprocess.DEVNULL)


class LiveTest(WindowTest):
    def append(self, text):
        with open(self.folder / "log", "a") as log:
            log.write(text)
        return self.folder / "log"

    def save(self, window, action):
        window.act(action)
        window.choose_file("Save", "ctrl+a", self.folder / "saved")
        wait_for((self.folder / "saved").exists, "the file")
        return self.folder / "saved"


class Following(LiveTest):
    def test_quitting_as_a_chooser_opens(self):
        for _ in range(4):
            window = self.start("--follow", self.append("a 1\n"))
            window.act("win.save-snapshot")
            self.assertEqual(window.close(), (0, ""))

    def test_a_late_thread_appears_and_the_place_is_kept(self):
        window = self.start("--follow", "--hide", "noise", self.append(""))
        window.wait_for_text("Waiting for Samples")
        self.append(samples("early", "work", 1, 2, 3) + samples("early", "noise", 4))
        window.wait_for_text("4 samples in 3 s")
        window.point_at_frame("work", 0.3)
        window.click(window.find("Flame graph"), x=0.3, y=1, dy=-50)
        window.wait_for_frame("work: Total 3 ")

        self.append(samples("latecomer", "work", 5) + samples("latecomer", "other", *range(6, 20)))
        window.wait_for_text("latecomer")
        window.wait_for_frame("work: Total 4 ")
        window.point_at_frame("work", 0.95)
        window.wait_for_text("noise")

    def test_the_toggle_pause_and_last_seconds(self):
        window = self.start(self.append(samples("t", "work", 1, 2)))
        window.wait_for_frame("All: Total 2 ")
        window.act("win.follow")
        self.append(samples("t", "work", 20))
        window.wait_for_frame("All: Total 3 ")

        window.activate("Pause")
        window.wait_for_text("Paused")
        self.append(samples("t", "work", 21))
        window.activate("Pause")
        window.wait_for_frame("All: Total 4 ")

        window.choose("How Much to Keep", "Last 5 s")
        window.wait_for_frame("All: Total 2 ")
        window.activate("Last 5 s")
        window.activate("Everything")
        window.wait_for_frame("All: Total 4 ")
        window.activate("Stop")
        window.wait_until(lambda: "Following" not in window.texts(), "the bar to go")

    def test_snapshots(self):
        window = self.start("--follow", self.append(samples("t", "work", 1, 2)))
        window.wait_for_frame("All: Total 2 ")
        self.assertEqual(fold("--group", "thread", self.save(window, "win.save-snapshot")),
                         "t (1);main;work 2\n")
        window.act("win.snapshot-as-base")
        self.append(samples("t", "fresh", 3))
        window.wait_for_text("fresh")

        window.act("win.snapshot")
        window.wait_until(lambda: window.title.startswith("log at "), "the new tab")
        window.wait_for_frame("All: Total 3 ")

    def test_a_pipe_is_followed_by_itself(self):
        traces = servers.make_traces(3)
        lines = [json.dumps(servers.as_jaeger(*trace)) + "\n" for trace in traces.items()]
        window = self.start("-", stdin=subprocess.PIPE, text=True, bufsize=1)
        window.process.stdin.write(lines[0])
        window.wait_for_text("1 trace")
        window.process.stdin.write(lines[1] + lines[2])
        window.wait_for_text("3 traces")
        window.process.stdin.close()
        window.wait_until(lambda: "Following" not in window.texts(), "the bar to go")
        self.assertEqual(fold(self.save(window, "win.save-snapshot")),
                         fold(self.write("whole", servers.as_file(traces))))


class Recording(LiveTest):
    def ask(self):
        window = self.start(environment={"XDG_DATA_HOME": str(self.folder), "DEBUGINFOD_URLS": "",
                                         "HOME": str(self.folder)})
        window.act("win.record")
        window.wait_for_dialog("Record")
        return window

    def attach(self, target, name):
        window = self.ask()
        window.type(f"{target.pid} {name}")
        window.wait_for_text(f"{name} ({target.pid})")
        window.press("Return")
        window.wait_for_text("samples in")
        return window

    def fold_recording(self):
        [path] = (self.folder / "tailfire" / "recordings").iterdir()
        return fold(path)

    def test_a_process_until_stop(self):
        target = targets.start(self, targets.build_c(self.folder))
        window = self.attach(target, "burner")
        first = window.wait_for_text("samples in")
        window.wait_until(lambda: window.wait_for_text("samples in") != first, "the graph to grow")
        window.activate("Stop")
        self.assertIn("main;planted_hot ", fold(self.save(window, "win.save-recording")))
        self.assertIsNone(target.poll())
        self.assertEqual(len(targets.list_processes(self.folder)), 1)

    def test_a_jvm_until_the_window_closes(self):
        jvm = targets.start_jvm(self, self.folder)
        self.assertEqual(self.attach(jvm, "java").close(), (0, ""))
        self.assertIn("Burner.plantedHot", self.fold_recording())
        self.assertNotIn(b"tailfire", subprocess.check_output(["jcmd", str(jvm.pid), "JFR.check"]))

    def test_a_command_until_ctrl_c(self):
        program = targets.build_c(self.folder)
        window = self.ask()
        window.press("shift+Tab")
        window.type(f"sh -c 'exec {program} >/dev/null'")
        window.press("Return")
        window.wait_for_text("samples in")
        window.process.send_signal(signal.SIGINT)
        self.assertEqual(window.process.wait(60), 0)
        self.assertIn("main;planted_hot ", self.fold_recording())
        self.assertEqual(targets.list_processes(self.folder), [])

    def test_a_time_limit(self):
        target = targets.start(self, targets.build_c(self.folder))
        window = self.ask()
        window.click(window.find("Time limit in seconds", "check box"))
        window.find("Seconds", "spin button").queryValue().currentValue = 2
        window.click(window.find("Search the processes"))
        window.type(f"{target.pid} burner")
        window.wait_for_text(f"burner ({target.pid})")
        window.press("Return")
        window.wait_for_focus()
        self.assertIn("main;planted_hot ", fold(self.save(window, "win.save-recording")))

    def test_a_failure_is_explained(self):
        targets.build_c(self.folder)
        window = self.ask()
        window.press("shift+Tab")
        window.type("./absent")
        window.press("Return")
        window.wait_for_text("Could Not Record")
        window.wait_for_text("could not run “./absent”")
        self.assertEqual(list((self.folder / "tailfire" / "recordings").iterdir()), [])


class Receiving(LiveTest):
    def test_traces_count_once_they_are_complete(self):
        window = self.start("--receive", "--port", "0",
                            environment={"XDG_DATA_HOME": str(self.folder)})
        window.wait_for_text("OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf")
        address = re.search(r"ENDPOINT=(\S+)", " ".join(window.texts()))[1]

        sender.post(address, b"", "application/grpc")
        window.wait_for_text("it came as gRPC")

        # The last trace never gets its root.
        spans = sender.make_spans(0, 1001, slow_every=17)[:-1]
        sender.post(address, sender.as_json(spans[1::2]))
        sender.post(address, sender.as_protobuf(spans[::2]), sender.PROTOBUF)
        window.wait_for_text("shop: query takes")

        window.act("win.stop")
        window.wait_for_text("2 Warnings")
        self.assertRaises(ConnectionError, sender.post, address, b"{}")
        self.assertIn("[shop] GET /;[shop] query", fold(self.save(window, "win.save-recording")))

    def test_a_port_in_use_is_named(self):
        port = servers.Mock(self, {}).server_port
        window = self.start()
        subprocess.run([PROGRAM, "--receive", "--port", str(port)], check=True)
        window.wait_for_text(f"ort {port} is in use")


class Stores(LiveTest):
    def setUp(self):
        super().setUp()
        self.mock = servers.Mock(self, servers.make_traces(300))

    def test_the_dialog(self):
        window = self.start()
        window.act("win.open-jaeger")
        window.wait_for_dialog("Open from a Server")
        window.press("ctrl+a")
        window.type(f"{self.mock.address}/search?service=shop&limit=280")
        window.press("Return")
        window.wait_for_text("traces of 2 services")
        window.press("alt+o")
        window.wait_for_text("the limit cut the result to the newest 280 traces")
        window.find("Flame graph B")
        self.assertEqual(window.title, "shop")
        saved = json.loads(self.save(window, "win.save-download").read_text())
        self.assertEqual(len(saved["data"]), 280)

    def test_the_same_dialog_asks_tempo(self):
        self.mock.traces, self.mock.behave = servers.make_traces(20), stores.Tempo()
        window = self.start()
        window.act("win.open-jaeger")
        window.wait_for_dialog("Open from a Server")
        window.press("ctrl+a")
        window.type(f"{self.mock.address}?tag=tier:gold")
        window.press("Return")
        window.wait_for_text("Tempo has traces of 1 service")
        window.press("alt+o")
        window.wait_for_text("GET /cart")
        self.assertIn(".tier%20%3D%20%22gold%22", str(self.mock.requests))

    def test_a_go_profile_is_waited_for(self):
        self.mock.behave = lambda handler: self.mock.is_over.wait()
        window = self.start(f"{self.mock.address}/debug/pprof/profile?seconds=900")
        window.wait_for_text("Profiling…")

    def test_a_stalled_download_can_be_cancelled(self):
        self.mock.behave = lambda handler: self.mock.requests.append(handler.rfile.read(1))
        window = self.start(f"{self.mock.address}?service=shop&timeout=999")
        window.wait_for_text("Downloading…")
        wait_for(lambda: self.mock.requests, "the request")
        window.activate("Cancel")
        wait_for(lambda: self.mock.requests[-1] == b"", "the connection to be closed")
