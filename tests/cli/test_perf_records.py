"""What perf records only on some processors and kernels, written here byte by byte."""

import struct

from runner import CommandTest
from test_recordings import USER, change, mapping, perf_data, record, sample, sized

KERNEL = 2**64 - 128
DEFERRED = 2**64 - 640
LEAF, MIDDLE, MAIN = 0x1010, 0x1110, 0x1210


def words(*numbers):
    return struct.pack(f"<{len(numbers)}Q", *numbers)


def ids(thread):
    return thread << 32 | thread


def name_event(name):
    return {12: struct.pack("<III", 1, 0, 0) + sized(name + b"\0")}


class Records(CommandTest):
    def fold(self, records, *options, **settings):
        self.write("symbols/perf-7.map", "1000 100 leaf\n1100 100 middle\n1200 100 main\n")
        (self.folder / "in").write_bytes(
            perf_data([mapping(7, 0x1000, b"//anon", 0), *records], **settings))
        return self.call("fold", "--symbols", "symbols", *options, "in")

    def test_callers_in_the_last_branches(self):
        branches = words(2, MIDDLE, 0x1000, 0, MAIN, 0x1100, 0)
        records = [record(9, words(LEAF, ids(7), 1, 10, 1, USER) + branches),
                   record(9, words(0xf000, ids(7), 2, 5, 2, KERNEL, 0xf000) + branches, misc=1)]
        self.assertEqual(self.fold(records, fields=0x927, branch_type=1 << 11).stdout,
                         "main;middle;leaf 10\nmain;middle;leaf;[unknown] 5\n")

        # The branches of `perf record -b` are any jumps, and no stack.
        self.assertEqual(self.fold(records[:1], fields=0x927, branch_type=1 << 3).stdout,
                         "leaf 10\n")

    def test_deferred_callers(self):
        def waiting(time, cookie):
            return record(9, words(LEAF, ids(7), time, 10, 2, DEFERRED, cookie))

        def rest(time, cookie, *chain):
            return record(22, words(cookie, len(chain), *chain, ids(7), time))

        records = [waiting(1, 5), waiting(2, 5), rest(3, 5, LEAF, MAIN),
                   waiting(4, 6), rest(5, 6, MIDDLE, MAIN)]
        self.assertEqual(self.fold(records, "--strict").stdout, "main;leaf 20\nmain;middle 10\n")

        result = self.fold([*records, waiting(6, 7)])
        self.assertIn("leaf 10\n", result.stdout.splitlines(True))
        self.assertIn("1 sample lacks its callers", result.stderr)

    def test_waits_in_the_raw_data(self):
        def wait(time, nanoseconds, *chain):
            raw = words(ids(7), nanoseconds, len(chain) + 1, USER, *chain, 0) + bytes(4)
            return record(9, words(0, 0, time, 0) + sized(raw))

        records = [wait(10**9, 600, LEAF, MAIN), wait(2**64 - 2**32, 50, MIDDLE, MAIN)]
        settings = {"fields": 0x507, "features": name_event(b"offcpu-time")}
        metric = "offcpu-time/nanoseconds"
        self.assertEqual(self.fold(records, "--metric", metric, **settings).stdout,
                         "main;leaf 600\nmain;middle 50\n")
        self.assertEqual(self.json("info", "in")["duration"], 0)
        self.assertIn("--time leaves out 1 sample that has no time",
                      self.fold(records, "--time", "0-1", **settings).stderr)

    def test_lost_samples_count_once(self):
        records = [sample(7, 1, LEAF), change(13, words(537), 2)]
        self.assertIn("lost 537 samples", self.fold(records).stderr)
        self.assertIn("lost 537 samples", self.fold([*records, change(2, words(0, 537), 2)]).stderr)

        dropped_by_filter = change(13, words(9), 2, misc=1 << 15)
        self.assertEqual(self.fold([records[0], dropped_by_filter]).stderr, "")
