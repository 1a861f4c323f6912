from runner import PERF, CommandTest


class WrongCalls(CommandTest):
    def test_exit_with_2_before_reading(self):
        for arguments, message in [
            ((), "Usage"),
            (("unfold", "missing"), "“unfold” is not a command"),
            ((".",), "put one before the file"),
            (("fold",), "no input"),
            (("fold", "--bogus", "missing"), "--bogus"),
            (("fold", "--hide", "(", "missing"), "--hide"),
            (("fold", "--time", "2-1", "missing"), "--time"),
            (("fold", "--min-percent", "0,5", "missing"), "such as 0.5"),
            (("fold", "--max-depth", "0", "missing"), "--max-depth"),
            (("fold", "--format", "xml", "missing"), "perf-script"),
            (("top", "--json", "--csv", "missing"), "exclude each other"),
            (("top", "--sort", "name", "missing"), "self, total"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(2, message, *arguments)


class UnusableInput(CommandTest):
    def test_names_the_file_and_the_cause(self):
        self.write("empty/notes", "Some words.\n")
        self.assert_fails(1, "missing: No such file", "fold", PERF, "missing")
        self.assert_fails(1, "empty/notes: not a profile", "fold", "empty/notes")
        self.assert_fails(1, "empty: found no profile", "fold", "empty")

    def test_empty_selection(self):
        self.assert_fails(1, "io worker 1 (3370)", "fold", "--thread", "nobody", PERF)

    def test_strict(self):
        name = self.write("bad", "a 1\nb 1\nc\n")
        self.assertEqual(self.output("fold", name), "a 1\nb 1\n")
        self.assert_fails(1, "bad: skipped 1 line", "fold", "--strict", name)

    def test_messages_hold_no_control_characters(self):
        self.assertNotIn("\033", self.call("fold", "\033[2Jname").stderr)

    def test_full_disk(self):
        with open("/dev/full", "w") as full:
            self.assert_fails(1, "No space left", "fold", PERF, stdout=full)
