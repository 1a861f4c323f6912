from driver import WindowTest


def sample(name, process, thread, weight, event="cycles"):
    return f"{name} {process}/{thread} 1.000000: {weight} {event}:\n\t1 work (/app)\n\n"


class Threads(WindowTest):
    def open(self):
        window = self.start(self.write("perf.txt", "".join([
            sample("db", 1, 1, 1), sample("io-9", 1, 2, 2), sample("io-10", 1, 3, 4),
            sample("web", 7, 7, 8), sample("web", 7, 7, 100, "faults")])))
        window.wait_for_frame("All: Total 15 cycles")
        return window

    def listed(self, window):
        return [box.name for box in window.find_all(role="check box")]

    def test_check_any_set(self):
        window = self.open()
        self.assertEqual(self.listed(window), [
            "Thread web (7)", "Process db (1)", "Thread io-10 (3)", "Thread io-9 (2)",
            "Thread db (1)"])

        window.click(window.find("Process db (1)"))
        window.wait_for_frame("All: Total 8 cycles")
        window.click(window.find("Thread io-9 (2)"))
        window.wait_for_frame("All: Total 10 cycles")
        window.click(window.find("Show only io-10"))
        window.wait_for_frame("All: Total 4 cycles")

        window.act("win.no-threads")
        window.wait_for_text("Check a thread")
        window.act("win.back")
        window.wait_for_text("1 of 4 threads")
        window.act("win.all-threads")
        window.wait_for_frame("All: Total 15 cycles")

    def test_search_limits_all_and_none(self):
        window = self.open()
        window.click(window.find("Search threads"))
        window.type("IO-")
        window.wait_until(lambda: len(self.listed(window)) == 3, "two threads and their process")
        window.act("win.no-threads")
        window.wait_for_frame("All: Total 9 cycles")

    def test_sort_by_name(self):
        window = self.open()
        window.choose("Sort and Split Threads", "Name")
        window.wait_until(lambda: self.listed(window) == [
            "Process db (1)", "Thread db (1)", "Thread io-9 (2)", "Thread io-10 (3)",
            "Thread web (7)"], lambda: f"another order than {self.listed(window)}")

    def test_split_gives_each_thread_a_root(self):
        window = self.open()
        window.act("win.split-threads")
        window.wait_for_text("Split by thread")
        window.point_at_frame("io-10 (3)", 0.7)

    def test_metric(self):
        window = self.open()
        window.choose("Metric", "faults · 100 faults")
        window.wait_for_frame("All: Total 100 faults")
