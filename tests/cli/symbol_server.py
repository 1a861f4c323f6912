"""A stripped program, and the real debuginfod with its debug file and its source."""

import shutil
import socket
import subprocess
import time
import urllib.request

from recorder import SOURCE, build, record, require_perf
from tools import require


def record_stripped(folder, *flags):
    """Leaves workload, its source, and in `served`, its debug file. Returns the recording."""
    require("strip", "objcopy")
    require_perf(folder)
    (folder / "served").mkdir(exist_ok=True)
    shutil.copy(SOURCE, folder)
    program = build(folder, f"-fdebug-prefix-map={SOURCE.parent}={folder}", *flags)
    subprocess.run(["objcopy", "--only-keep-debug", program, folder / "served/debug"], check=True)
    subprocess.run(["strip", program], check=True)
    return record(folder, program, "-g")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def start_debuginfod(test, folder):
    """Returns its address once it has read the folder. It asks no other server."""
    require("debuginfod")
    address = f"http://127.0.0.1:{(port := find_free_port())}"
    server = subprocess.Popen(
        [shutil.which("debuginfod"), "-p", str(port), "-d", ":memory:", "-F", folder / "served"],
        env={"HOME": str(folder), "DEBUGINFOD_URLS": ""}, stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL)
    test.addCleanup(server.wait)
    test.addCleanup(server.kill)

    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        try:
            with direct.open(f"{address}/metrics") as answer:
                if b"found_debuginfo_total" in answer.read():
                    return address
        except OSError:
            pass  # It does not listen yet.
        time.sleep(0.1)
    raise TimeoutError("debuginfod found no debug file")
