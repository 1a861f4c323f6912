"""What a pprof profile can say about how to read it."""

from runner import CommandTest
from wire import message


def make_profile(stacks, drop="", keep="", name_field=2):
    """A stack is its names from the root, and its values of the types `total` and `in_use`."""
    names = sorted({name for stack, *_ in stacks for name in stack})
    strings = ["", "total", "in_use", drop, keep, *names]
    numbers = range(1, len(names) + 1)
    return message(
        (1, message((1, 1))), (1, message((1, 2))), (7, 3), (8, 4),
        *((2, message(*((1, names.index(name) + 1) for name in reversed(stack)),
                      *((2, value) for value in values))) for stack, *values in stacks),
        *((4, message((1, number), (4, message((1, number))))) for number in numbers),
        *((5, message((1, number), (name_field, number + 4))) for number in numbers),
        *((6, text.encode()) for text in strings))


class Pprof(CommandTest):
    def fold(self, profile, *options):
        (self.folder / "in").write_bytes(profile)
        return self.call("fold", *options, "in")

    def test_frames_to_drop(self):
        stacks = [(["main", "malloc(unsigned long)", "brk"], 0, 1), (["main", "xmalloc"], 0, 2),
                  (["main", "calloc"], 0, 4), (["malloc", "hook", "malloc"], 0, 8)]
        self.assertEqual(self.fold(make_profile(stacks, ".alloc", "calloc")).stdout,
                         "main 1\nmain;calloc 4\nmain;xmalloc 2\nmalloc;hook 8\n")
        self.assertIn("is not valid", self.fold(make_profile(stacks, "(")).stderr)

    def test_a_lone_system_name_is_demangled(self):
        profile = make_profile([(["main", "_ZN4shop4Cart5totalEv"], 0, 3)], name_field=3)
        self.assertEqual(self.fold(profile).stdout, "main;shop::Cart::total 3\n")

    def test_a_default_without_weight(self):
        profile = make_profile([(["main"], 7, 0)])
        result = self.fold(profile, "--strict")
        self.assertEqual(result.stdout, "main 7\n")
        self.assertIn("“in_use” is 0 throughout", result.stderr)
        self.assertIn("there is weight in total", self.fold(profile, "--metric", "in_use").stderr)

    def test_a_file_past_the_limit_is_not_read(self):
        with open(self.folder / "in", "wb") as file:
            file.write(make_profile([(["main" * 20000], 1, 1)]))
            file.truncate(5 << 30)
        self.assert_fails(1, "larger than 4 GB", "fold", "in")
