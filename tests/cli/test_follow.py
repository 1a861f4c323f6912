"""--follow, with a file that grows, a terminal and a pipe from the real perf."""

import os
import pty
import signal
import subprocess

import recorder
import targets
from runner import CommandTest, wait_until


class Follow(CommandTest):
    def append(self, text):
        with open(self.folder / "log", "a") as log:
            log.write(text)

    def wait_for_file(self, name, text):
        path = self.folder / name
        wait_until(lambda: path.exists() and text in path.read_text())

    def test_a_file_is_written_again_and_again(self):
        self.append("a;b 1\n")
        process = self.start("export", "--follow", "-o", "out.folded", "--focus", "c", "log")
        self.append("a;c 2\na;c;d 1")
        self.wait_for_file("out.folded", "c 2\n")
        self.append("0\n")
        self.wait_for_file("out.folded", "c;d 10\n")
        process.send_signal(signal.SIGINT)
        self.assertEqual(self.finish(process), "")

    def test_a_program_gets_one_answer_at_the_end(self):
        process = self.start("fold", "--follow", "-", stdin=subprocess.PIPE)
        process.stdin.write("a;b 1\n")
        process.stdin.flush()
        self.assertEqual(process.communicate("a;b 2\na;c 4"), ("a;b 3\na;c 4\n", ""))

    def test_a_terminal_is_redrawn(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.append("a;b 1\n")
        process = self.start("fold", "--follow", "log", stdout=theirs)
        os.close(theirs)
        seen = b""
        while b"a;b 1" not in seen:
            seen += os.read(ours, 1000)
        self.append("a;b 2\n")
        while b"a;b 3" not in seen:
            seen += os.read(ours, 1000)
        self.assertEqual(seen.count(b"\033[2J"), 2)
        process.terminate()
        self.finish(process)

    def test_last_seconds(self):
        samples = "".join(f"p 1 {time}.0: 1 cycles:\n\t1 f{time} (m)\n\n" for time in range(1, 9))
        self.assertEqual(self.output("fold", "--follow", "--last", "1.5", "-", stdin=samples),
                         "f7 1\nf8 1\n")

    def test_failures(self):
        self.assert_fails(2, "--last needs --follow", "fold", "--last", "3", "-")
        self.assert_fails(2, "--last: “0” is not a number", "fold", "--follow", "--last", "0", "-")
        self.assert_fails(1, "gone: No such file", "fold", "--follow", "gone")
        self.assert_fails(1, "standard input: not a profile", "fold", "--follow", "-", stdin="?")
        self.assert_fails(2, "only files, folders and pipes", "fold", "-f", "http://127.0.0.1:1")

    def test_perf_in_pieces_equals_the_whole(self):
        command = "timeout", "1", targets.build_c(self.folder)
        data = recorder.perf(self.folder, *recorder.RECORD, "-g", "-m", "8", "-o", "-",
                             *command).stdout
        (self.folder / "perf.data").write_bytes(data)
        process = self.start("export", "--follow", "-o", "out.folded", "-", stdin=subprocess.PIPE)
        cut = len(data) * 2 // 3 + 1
        process.stdin.buffer.write(data[:cut])
        process.stdin.flush()
        self.wait_for_file("out.folded", "planted_hot")
        process.stdin.buffer.write(data[cut:])
        self.finish(process)
        self.assertEqual((self.folder / "out.folded").read_text(), self.output("fold", "perf.data"))
