"""Recordings of the real perf, against what `perf script` makes of them."""

import gzip
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from recorder import HOT_LINE, SOURCE, build, perf, record
from runner import CommandTest
from tools import require

GRIND = "shop::grind<int>"


class Recorded(CommandTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.program = build(Path(scratch.name))

    def record(self, *options, **settings):
        return record(self.folder, self.program, *options, **settings)

    def stacks(self, *arguments):
        lines = self.output("fold", "--group", "thread", *arguments).splitlines()
        return Counter({line.rsplit(" ", 1)[0]: int(line.rsplit(" ", 1)[1]) for line in lines})

    def script(self, path):
        mangled = perf(self.folder, "script", "--no-inline", "--no-demangle", "--ns", "-i", path,
                       "-F", "comm,tid,time,period,event,ip,sym,dso", check=True).stdout
        # Newer versions of perf would keep the parameters.
        text = subprocess.check_output(["c++filt", "--no-params", "--no-verbose"], input=mangled)
        # perf shows the null address that ends a chain as a frame.
        return self.write("script", re.sub(r"\t +0 \[unknown\].*\n", "", text.decode()))

    def assert_like_perf(self, path, *options):
        stacks = self.stacks(*options, path)
        expected = self.stacks(*options, self.script(path))
        self.assertEqual((stacks - expected, expected - stacks), ({}, {}))
        return stacks

    def test_frame_pointers(self):
        path = self.record("-g")
        stacks = self.assert_like_perf(path)
        self.assertTrue(any(re.match(f"helper .*;shop::descend;{GRIND}$", s) for s in stacks))

        info = self.json("info", path)
        self.assertEqual((info["format"], len(info["processes"])), ("perf-data", 2))
        self.assertIn("bin/perf", info["facts"]["command"])
        self.assertEqual(info["facts"]["events"], "cpu-clock")

        (self.folder / "packed").write_bytes(gzip.compress(path.read_bytes()))
        self.assertEqual(self.stacks("packed"), stacks)

    def test_without_call_graph(self):
        self.assert_like_perf(self.record())

    def test_compressed(self):
        self.assert_like_perf(self.record("-g", "-z"))

    def test_pipe(self):
        self.assert_like_perf(self.record("-g", output="-"))

    def test_folder_of_threads(self):
        path = self.record("-g", "--threads")
        self.assert_like_perf(path)
        self.assertEqual(self.json("info", path)["files"], 1)

    def test_two_events(self):
        path = self.record("-g", "-e", "page-faults")
        for metric in "cpu-clock", "page-faults":
            self.assert_like_perf(path, "--metric", metric)

    def test_dwarf_goes_as_far_as_perf_at_least(self):
        program = build(self.folder, "-fomit-frame-pointer")
        path = record(self.folder, program, "--call-graph", "dwarf")
        ours = self.stacks("--invert", "--focus", "^shop::", path)
        theirs = self.stacks("--invert", "--focus", "^shop::", self.script(path))
        self.assertTrue(any("shop::descend;" * 4 + "shop::work" in stack for stack in ours))
        for stack, weight in theirs.items():
            start = stack.replace(";[unknown]", "")
            self.assertGreaterEqual(sum(w for s, w in ours.items() if s.startswith(start)), weight,
                                    stack)
        self.assertEqual(self.stacks("--jobs", "1", path), self.stacks("--jobs", "3", path))

    def test_inlined_calls_on_request(self):
        path = self.record("-g")
        self.assertNotIn("mix", self.output("fold", path))
        self.assertIn(f"{GRIND};shop::mix ", self.output("fold", "--inline", path))

    def test_callgrind_annotate_shows_the_hot_line(self):
        require("callgrind_annotate")
        self.output("export", "-o", "callgrind.out", self.record("-g"))
        text = subprocess.run(["callgrind_annotate", "--show=cpu-clock", "callgrind.out"],
                              cwd=self.folder, capture_output=True, text=True, check=True).stdout
        line = SOURCE.read_text().split("\n")[HOT_LINE - 1].strip()
        self.assertGreater(float(re.search(r"\( *([\d.]+)%\) +" + re.escape(line), text)[1]), 50)

    def test_only_the_recorded_build_gives_symbols(self):
        program = Path(shutil.copy(self.program, self.folder))
        path = record(self.folder, program, "-g")
        in_root = self.folder / "root" / program.relative_to("/")
        in_root.parent.mkdir(parents=True)
        program.rename(in_root)
        build(self.folder, "-O2")

        result = self.call("fold", path)
        self.assertNotIn("shop::", result.stdout)
        self.assertIn(";[workload] ", result.stdout)
        self.assertEqual(result.stderr.count("symbols are missing"), 1)
        self.assertRegex(result.stderr, r"workload \(only another build was found\)")
        self.assertIn("--symbols", result.stderr)
        self.assertIn(GRIND, self.output("fold", "--sysroot", "root", path))
        self.assertIn(GRIND, self.output("fold", "--symbols", in_root.parent, path))

    def test_separate_debug_file(self):
        require("objcopy", "strip")
        program = Path(shutil.copy(self.program, self.folder))
        subprocess.run("objcopy --only-keep-debug workload workload.debug && strip workload && "
                       "objcopy --add-gnu-debuglink=workload.debug workload", shell=True,
                       cwd=self.folder, check=True)
        path = record(self.folder, program, "-g")
        self.assertIn(GRIND, self.output("fold", path))
        (self.folder / "workload.debug").unlink()
        self.assertIn("symbols are missing for workload", self.call("fold", path).stderr)

    def test_mini_debug_info(self):
        require("objcopy", "strip", "xz")
        program = Path(shutil.copy(self.program, self.folder))
        subprocess.run("objcopy --only-keep-debug workload mini && strip --strip-debug mini && "
                       "xz mini && strip workload && "
                       "objcopy --add-section .gnu_debugdata=mini.xz workload", shell=True,
                       cwd=self.folder, check=True)
        result = self.call("fold", record(self.folder, program, "-g"))
        self.assertIn(GRIND, result.stdout)
        self.assertNotIn("workload", result.stderr)

    def test_unwind_tables_in_the_debug_file(self):
        require("objcopy", "strip")
        program = build(self.folder, "-fomit-frame-pointer", "-fno-exceptions",
                        "-fno-asynchronous-unwind-tables")
        subprocess.run("objcopy --only-keep-debug workload workload.debug && strip workload",
                       shell=True, cwd=self.folder, check=True)
        path = record(self.folder, program, "--call-graph", "dwarf")
        self.assertIn("shop::work;" + "shop::descend;" * 4, self.output("fold", path))

    def test_no_field_of_perf_script_changes_the_stacks(self):
        added = """pid cpu misc tod addr srcline srccode iregs uregs brstack brstacksym brstackoff
            flags bpf-output callindent insn insnlen synth phys_addr metric ipc data_src weight
            data_page_size code_page_size ins_lat dsoff cgroup""".split()
        choices = [*(f"+{field}" for field in added), "-time", "-symoff", "-time,+misc,+tod",
                   "+addr,+data_src,+weight,+iregs,+insn,+insnlen,+phys_addr,+code_page_size"]
        everything = ("-d --phys-data --data-page-size --code-page-size -W -k monotonic -I "
                      "--user-regs -e page-faults/period=20/").split()
        for call_graph in ["-g"], []:
            path = self.record(*everything, *call_graph)

            def read(*options):
                result = perf(self.folder, "script", "--no-inline", "-i", path, *options)
                if result.returncode != 0:
                    return None  # This perf lacks the field.
                self.write("script", result.stdout.decode())
                return [self.stacks("--strict", "--metric", metric, "script")
                        for metric in ("cpu-clock", "page-faults")]

            expected = read()
            self.assertTrue(expected and all(expected))
            for fields in choices:
                with self.subTest(fields=fields, call_graph=call_graph):
                    self.assertIn(read("-F", fields), (expected, None))
