"""Programs that burn time in a known function until they are ended."""

import ctypes
import signal
import subprocess

from recorder import require_perf
from tools import require

PR_SET_PDEATHSIG = 1

C_SOURCE = """
#include <stdio.h>
static volatile unsigned long sink;
__attribute__((noinline)) void planted_hot(void) { for (int i = 0; i < 9000000; i++) sink += i; }
__attribute__((noinline)) void planted_cold(void) { for (int i = 0; i < 300000; i++) sink ^= i; }
int main(int argc, char **argv) {
  puts(argc > 1 ? argv[1] : "ready");
  fflush(stdout);
  for (int i = 0; argc == 1 || i < 20; i++) { planted_hot(); planted_cold(); }
  return 0;
}
"""

JAVA_SOURCE = """
public class Burner {
  static long plantedHot(long seed) {
    for (int i = 0; i < 5000000; i++)
      seed = seed * 31 + Long.toString(seed & 7).length();
    return seed;
  }
  public static void main(String[] arguments) {
    System.out.println("ready");
    for (long seed = 0; seed != 1; seed = plantedHot(seed) & ~1) {}
  }
}
"""


def build_c(folder):
    """It has no frame pointers, like most programs. With an argument, it ends by itself."""
    require("gcc")
    require_perf(folder)
    subprocess.run(["gcc", "-O2", "-fomit-frame-pointer", "-x", "c", "-", "-o", folder / "burner"],
                   input=C_SOURCE, text=True, check=True)
    return folder / "burner"


def end_with_parent():
    """If the test crashes, its target would else run on, and meson would wait for it."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL))


def start(test, *command):
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                               preexec_fn=end_with_parent)
    test.addCleanup(process.communicate)
    test.addCleanup(process.terminate)
    test.assertEqual(process.stdout.readline(), "ready\n")
    return process


def start_jvm(test, folder):
    """It gets no agent and no flag."""
    require("java", "jcmd")
    (folder / "Burner.java").write_text(JAVA_SOURCE)
    return start(test, "java", folder / "Burner.java")


def list_processes(word):
    """The command lines that have the word in them."""
    listing = subprocess.check_output(["ps", "-e", "-ww", "-o", "args="], text=True)
    return [line for line in listing.split("\n") if str(word) in line]
