"""tailfire-cli record, with the real perf and jcmd, on processes that the tests start."""

import os
import re
import shutil
import signal
import subprocess

import targets
from runner import PROGRAM, CommandTest, wait_until
from tools import require


class RecordTest(CommandTest):
    def environment(self, more=None):
        return super().environment({"HOME": str(self.folder), **(more or {})})

    def assert_hottest(self, name):
        result = self.call("top", "--limit", "1", "out")
        self.assertIn(name, result.stdout, result.stderr)
        self.assertNotIn("cut off", result.stderr)
        self.assertFalse(list(self.folder.glob("out.partial-*")))

    def wait_for_samples(self, name):
        def has_samples():
            drafts = list(self.folder.glob("out.partial-*"))
            return drafts and name in self.call("fold", drafts[0]).stdout
        wait_until(has_samples)

    def give_only(self, *programs):
        """Returns an environment whose PATH has nothing else."""
        (self.folder / "bin").mkdir()
        for program in "ps", "grep", *programs:
            (self.folder / "bin" / program).symlink_to(shutil.which(program))
        return {"PATH": str(self.folder / "bin"), "JAVA_HOME": ""}


class Perf(RecordTest):
    def setUp(self):
        super().setUp()
        self.program = targets.build_c(self.folder)

    def test_a_command_gets_its_arguments_as_they_are(self):
        word = "$(touch pwned); * --help"
        self.assertEqual(self.output("record", "-o", "out", "--", self.program, word), word + "\n")
        self.assertFalse((self.folder / "pwned").exists())
        self.assert_hottest("planted_hot")
        self.assertIn("main;planted_hot ", self.output("fold", "out"))

    def test_without_privileges(self):
        drop = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
        require(*drop[:1])
        if subprocess.run([*drop, "perf", "stat", "true"], capture_output=True).returncode != 0:
            self.skipTest("this kernel lets only root profile")
        subprocess.run([*drop, PROGRAM, "record", "-o", "out", "--", self.program, "word"],
                       check=True, cwd=self.folder, env=self.environment(), capture_output=True)
        self.assertIn("main;planted_hot ", self.output("fold", "out"))

    def test_a_process_stays_alive(self):
        target = targets.start(self, self.program)
        self.output("record", "-o", "out", "--duration", "1", "--pid", target.pid)
        self.assert_hottest("planted_hot")
        self.assertIsNone(target.poll())
        self.assertEqual(targets.list_processes(self.folder), [str(self.program)])

    def test_ctrl_c(self):
        target = targets.start(self, self.program)
        process = self.start("record", "-o", "out", "--call-graph", "fp", "--pid", target.pid)
        self.wait_for_samples("planted_hot")
        os.killpg(process.pid, signal.SIGINT)
        self.finish(process)
        self.assert_hottest("planted_hot")
        self.assertIsNone(target.poll())
        self.assertEqual(targets.list_processes(self.folder), [str(self.program)])

    def test_ctrl_c_ends_a_command(self):
        process = self.start("record", "-o", "out", "--", self.program)
        self.wait_for_samples("planted_hot")
        os.killpg(process.pid, signal.SIGINT)
        self.finish(process)
        self.assert_hottest("planted_hot")
        self.assertEqual(targets.list_processes(self.folder), [])

    def test_it_ends_with_its_target(self):
        target = targets.start(self, self.program)
        process = self.start("record", "-o", "out", "--pid", target.pid)
        self.wait_for_samples("planted_hot")
        target.terminate()
        target.wait()
        self.finish(process)
        self.assert_hottest("planted_hot")

    def test_stubborn_children_are_ended_too(self):
        self.output("record", "-o", "out", "--duration", "1", "--",
                    "sh", "-c", 'trap "" TERM; "$0" & wait', self.program)
        self.assert_hottest("planted_hot")
        self.assertEqual(targets.list_processes(self.folder), [])

    def test_nothing_outlives_a_killed_recorder(self):
        process = self.start("record", "-o", "out", "--", self.program)
        self.wait_for_samples("planted_hot")
        process.kill()
        wait_until(lambda: not targets.list_processes(self.folder))

    def test_a_failure_keeps_the_old_file(self):
        self.write("out", "old")
        self.assert_fails(1, "could not run “./absent”", "record", "-o", "out", "--", "./absent")
        self.assertEqual((self.folder / "out").read_text(), "old")
        self.assertFalse(list(self.folder.glob("out.partial-*")))


class Jvm(RecordTest):
    def setUp(self):
        super().setUp()
        self.jvm = targets.start_jvm(self, self.folder)

    def jcmd(self, *arguments):
        return subprocess.check_output(["jcmd", str(self.jvm.pid), *arguments], text=True)

    def test_only_our_recording_is_stopped(self):
        self.jcmd("JFR.start", "name=theirs", "settings=none")
        process = self.start("record", "-o", "out", "--jvm", self.jvm.pid)
        self.wait_for_samples("Burner.plantedHot")
        os.killpg(process.pid, signal.SIGINT)
        self.finish(process)
        self.assertIn("Burner.main;Burner.plantedHot", self.output("fold", "--strict", "out"))
        self.assertIsNone(self.jvm.poll())
        recordings = self.jcmd("JFR.check")
        self.assertIn("name=theirs", recordings)
        self.assertNotIn("tailfire", recordings)

    def test_no_sample_counts_twice(self):
        require("jfr")
        self.output("record", "-o", "out", "--duration", "4", "--jvm", self.jvm.pid)
        printed = subprocess.check_output(
            ["jfr", "print", "--json", "--events", "jdk.ExecutionSample", "--stack-depth", "1",
             shutil.copy(self.folder / "out", self.folder / "out.jfr")], text=True)
        samples = [line for line in printed.split("\n") if '"startTime"' in line]
        self.assertGreater(len(samples), 0)
        self.assertEqual(len(samples), len(set(samples)))
        self.assertNotIn(b"PATH", (self.folder / "out").read_bytes())

    def test_it_ends_with_the_jvm(self):
        process = self.start("record", "-o", "out", "--jvm", self.jvm.pid)
        self.wait_for_samples("Burner.plantedHot")
        name = re.search(r"tailfire-\w+", self.jcmd("JFR.check"))[0]
        self.assertTrue(os.path.exists(f"/tmp/{name}"))
        self.jvm.terminate()
        self.finish(process)
        self.assertFalse(os.path.exists(f"/tmp/{name}"))
        self.assertIn("Burner.plantedHot", self.output("fold", "--strict", "out"))

    def test_without_jcmd(self):
        self.assert_fails(1, "jcmd was not found; install a JDK", "record", "-o", "out", "--jvm",
                          self.jvm.pid, env=self.give_only())


class Failures(RecordTest):
    def test_wrong_calls(self):
        self.assert_fails(2, "name a file with -o", "record", "--", "true")
        self.assert_fails(2, "name one target", "record", "-o", "out")
        self.assert_fails(2, "name one target", "record", "-o", "out", "--pid", "1", "--", "true")
        self.assert_fails(2, "--jvm: “0”", "record", "-o", "out", "--jvm", "0")
        self.assert_fails(2, "--duration: “x”", "record", "-o", "out", "--duration", "x", "true")
        self.assert_fails(1, "cannot write a/b", "record", "-o", "a/b", "true")
        self.assert_fails(1, "there is no process", "record", "-o", "out", "--pid", 2**31)

    def test_another_program_is_not_taken_for_a_jvm(self):
        target = targets.start(self, "sh", "-c", "echo ready; exec sleep 100")
        self.assert_fails(1, "is not a JVM", "record", "-o", "out", "--jvm", target.pid)
        self.assertIsNone(target.poll())

    def test_without_perf(self):
        self.assert_fails(1, "perf was not found; install the package linux-perf", "record", "-o",
                          "out", "true", env=self.give_only())

    def test_without_permission(self):
        environment = self.give_only()
        self.write("bin/perf", '#!/bin/sh\n[ "$1" = version ] && exit\n'
                   'case "$*" in *--quiet*) exit 255; esac\n'
                   'echo "Consider adjusting /proc/sys/kernel/perf_event_paranoid"; exit 255\n')
        (self.folder / "bin/perf").chmod(0o755)
        result = self.call("record", "-o", "out", "true", env=environment)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "sudo sysctl kernel.perf_event_paranoid=2|cap-add=PERFMON")
