"""Measures Tailfire beside `wc -l` and whichever peers are on PATH.

bench.py BUILD [PART…], with the parts reading, profilers, recordings, drawing, window, following
and scale. Without any, all but scale are run. Inputs are made once, in BUILD/bench/inputs."""

import json
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import profiler_loads
from following import follow, make_trace
from runs import Command, race, read_times

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
INPUTS = Path(os.environ.get("TAILFIRE_BENCH_INPUTS", BUILD / "bench" / "inputs"))
CLI = BUILD / "app" / "cli" / "tailfire-cli"
ROUNDS = 7

# DuckDB would download any extension that it lacks.
P99_BY_NAME = """SET autoinstall_known_extensions = false;
    WITH resources AS (SELECT unnest(resourceSpans) AS resource FROM read_json('%s')),
         scopes AS (SELECT unnest(resource.scopeSpans) AS scope FROM resources),
         spans AS (SELECT unnest(scope.spans) AS span FROM scopes)
    SELECT span.name,
           quantile_cont(span.endTimeUnixNano::BIGINT - span.startTimeUnixNano::BIGINT, 0.99)
    FROM spans GROUP BY span.name"""


def make(kind: str, megabytes: int, seed: int = 1) -> Path:
    path = INPUTS / f"{kind}-{megabytes}-{seed}"
    if not path.exists():
        draft = INPUTS / "draft"
        script = "profiler_loads.py" if kind in profiler_loads.KINDS else "loads.py"
        subprocess.run([sys.executable, "-B", HERE / script, kind, str(megabytes), draft,
                        f"--seed={seed}"], check=True)
        draft.rename(path)
    return path


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def check(kind: str, ours: Command, theirs: Command) -> None:
    commands = [json.dumps(list(map(str, command))) for command in (ours, theirs)]
    if subprocess.run([sys.executable, HERE / "agree.py", kind, *commands]).returncode != 0:
        sys.exit(f"bench: the outputs differ: {commands}")


def compare(work: str, arguments: Command, peers: dict[str, Command], agreement: str = "") -> None:
    """The last argument is the input. @agreement says how to check against the first peer."""
    ours = [CLI, *arguments]
    found = {name: peer for name, peer in peers.items()
             if shutil.which(peer[3 if peer[0] == "sh" else 0])}
    check("bytes", ours, [*ours, "--jobs=1"])
    if agreement and next(iter(peers)) in found:
        asked = [CLI, "info", "--json", ours[-1]] if agreement in ("total", "samples") else ours
        check(agreement, asked, next(iter(found.values())))

    own, floor, *others = race([ours, ["wc", "-l", ours[-1]], *found.values()], ROUNDS)
    print_row(work, f"{own.seconds:.3f} s", f"{own.seconds / floor.seconds:.1f}",
              f"{own.megabytes:.0f} MB",
              "; ".join(f"{name}: {other.seconds:.2f} s, {other.megabytes:.0f} MB, "
                        f"{other.seconds / own.seconds:.1f}×"
                        for name, other in zip(found, others)))


def pack(path: Path, program: str) -> Path:
    packed = path.with_name(f"{path.name}.{program}")
    if not packed.exists():
        with open(packed, "wb") as output:
            subprocess.run([program, "-c", path], stdout=output, check=True)
    return packed


def measure_reading() -> None:
    script, folded, wide = make("perf-script", 200), make("folded", 200), make("folded-wide", 25)
    jaeger, events = make("jaeger", 200), make("trace-event", 200)
    build = INPUTS / "build"
    build.mkdir(exist_ok=True)
    if not (build / "events.json").exists():
        os.link(events, build / "events.json")
    svg = ["export", "--to=svg", "-o", "-"]

    print_head("Work", "Time", "× `wc -l`", "Peak memory", "Peers, and how many times as long")
    compare("`fold`, 200 MB `perf-script`", ["fold", script],
            {"inferno": ["inferno-collapse-perf", script]}, "stacks")
    compare("`export` SVG, 200 MB `folded`", [*svg, folded],
            {"inferno": ["inferno-flamegraph", folded]}, "total")
    compare("`export` SVG, 25 MB `folded-wide`", [*svg, wide],
            {"inferno": ["inferno-flamegraph", wide]}, "total")
    compare("`diff`, 2 × 200 MB `folded`",
            ["diff", "--normalize=none", make("folded", 200, 2), folded],
            {"inferno": ["inferno-diff-folded", make("folded", 200, 2), folded]}, "lines")
    compare("`explain`, 200 MB `jaeger`", ["explain", jaeger],
            {"cJSON, only parsing": [BUILD / "bench" / "whole-cjson", jaeger]})
    compare("`explain`, 200 MB `otlp`", ["explain", make("otlp", 200)], {})
    compare("`diagnose`, the same", ["diagnose", make("otlp", 200)],
            {"DuckDB, only P99 by span name": ["duckdb", "-c", P99_BY_NAME % make("otlp", 200)]})
    compare("`templates`, 200 MB `trace-event`", ["templates", events],
            {"ClangBuildAnalyzer": ["sh", "-c", '"$0" --all "$1" "$2" && "$0" --analyze "$2"',
                                    "ClangBuildAnalyzer", build, INPUTS / "analysis"]})
    for program in filter(shutil.which, ["gzip", "zstd"]):
        packed = pack(script, program)
        compare(f"`fold`, that `perf-script` in {program}", ["fold", packed],
                {f"`{program} -t`": [program, "-t", packed]})


def measure_profilers() -> None:
    print_head("`info`, 100 MB of", "Time", "MB/s", "Peak memory")
    for kind in profiler_loads.KINDS:
        own, = race([[CLI, "info", make(kind, 100)]], ROUNDS)
        print_row(f"`{kind}`", f"{own.seconds:.2f} s", f"{100 / own.seconds:.0f}",
                  f"{own.megabytes:.0f} MB")


def record(name: str, *options: str) -> Path:
    """node's map of symbols is in /tmp, so a recording is not kept for another run."""
    subprocess.run(["perf", "record", "--quiet", "-e", "cpu-clock", *options, "-o", name, "node",
                    "--perf-basic-prof", HERE / "busy.js", "7"], cwd=INPUTS, check=True)
    return INPUTS / name


def measure_recordings() -> None:
    if not shutil.which("perf") or not shutil.which("node"):
        print("\nReal recordings need perf and node.")
        return
    print_head("`fold` of node", "Time", "× `wc -l`", "Peak memory",
               "Peers, and how many times as long")
    for options in ["-g", "-F", "19000"], ["--call-graph", "dwarf", "-F", "2000"]:
        data = record("perf.data", *options)
        samples = json.loads(subprocess.check_output([CLI, "info", "--json", data],
                                                     stderr=subprocess.DEVNULL))["samples"]
        compare(f"`{' '.join(options[:-2])}`, {samples:,} samples", ["fold", data],
                {"`perf script`": ["perf", "script", "--no-inline", "-i", data],
                 "hotspot": ["hotspot-perfparser", "--input", data, "--output", os.devnull]},
                "samples")


def summarize(times: list[float]) -> list[str]:
    """The median, and the mean of the worst 1%."""
    worst = times[-max(len(times) // 100, 1):]
    return [f"{statistics.median(times):.1f} ms", f"{statistics.mean(worst):.1f} ms"]


def measure_drawing() -> None:
    print_head("A 1920×1080 picture while zooming", "Median", "Worst 1%",
               "With a PangoLayout for each label")
    for name, path in [("2 MB `folded`", make("folded", 2)),
                       ("200 MB `folded`", make("folded", 200)),
                       ("25 MB `folded-wide`", make("folded-wide", 25))]:
        times = read_times([BUILD / "bench" / "frame", path])
        own, usual = (statistics.median(times[key]) for key in ("tailfire", "usual"))
        print_row(name, *summarize(times["tailfire"]), f"{usual:.1f} ms, {usual / own:.1f}×")


def measure_window() -> None:
    if "TAILFIRE_BENCH_DISPLAY" not in os.environ:
        subprocess.run([HERE.parent / "tests" / "gui" / "in-display", sys.executable, "-B",
                        *sys.argv[:2], "window"], check=True,
                       env={**os.environ, "TAILFIRE_BENCH_DISPLAY": "1"})
        return
    os.environ.update(GSETTINGS_SCHEMA_DIR=str(BUILD / "data"), GTK_A11Y="none")
    window, folded = BUILD / "bench" / "window", make("folded", 200)
    empty, first, info = race([[window], [window, folded], [CLI, "info", folded]], ROUNDS)
    print_head("First graph of 200 MB `folded`", "The empty window", "`tailfire-cli info`")
    print_row(*(f"{result.seconds:.2f} s" for result in (first, empty, info)))

    steps = "load", "search", "invert", "threads"
    paths = {"200 MB `folded`": folded, "25 MB `folded-wide`": make("folded-wide", 25),
             "200 MB `perf-script`": make("perf-script", 200),
             "100,000 requests": make("requests", 846)}
    print_head("The whole window", "Median", "Worst 1%")
    for name, path in paths.items():
        times = read_times([window, path, "drag" if "requests" in name else "zoom"])
        for key in filter(lambda key: key.startswith(("frame", "between")), times):
            print_row(f"{name}: {key}", *summarize(times[key]))

    print_head("Longest stall: the median of five runs, and the worst", *steps)
    for name, path in paths.items():
        runs = [read_times([window, path, *steps[1:]]) for _ in range(5)]
        stalls = [sorted(times[step][0] for times in runs) for step in steps]
        print_row(name, *(f"{each[2]:.0f} ms, {each[-1]:.0f} ms" for each in stalls))


def measure_following() -> None:
    log = INPUTS / "growing"
    print_head("Following 5,000 traces a second, up to", "Share of a core", "Peak memory")
    for stretch in follow(CLI, log, n_stretches=4, seconds=28):
        print_row(f"{stretch.n_traces:,} traces", f"{stretch.share_of_core:.0%}",
                  f"{stretch.peak_megabytes:.0f} MB")
    once, = race([[CLI, "export", "--to=svg", "-o", "-", log]], 1)
    print_row("Reading the finished file instead", "", f"{once.megabytes:.0f} MB")
    log.unlink()


def make_files(count: int) -> Path:
    folder = INPUTS / f"traces-{count}"
    if not folder.exists():
        folder.mkdir()
        for number in range(count):
            (folder / f"{number}.json").write_text(make_trace(number))
    return folder


def make_log(count: int) -> Path:
    path = INPUTS / f"log-{count}"
    if not path.exists():
        with open(INPUTS / "draft", "w") as draft:
            draft.writelines(make_trace(number) + "\n" for number in range(count))
        (INPUTS / "draft").rename(path)
    return path


def measure_scale() -> None:
    print_head("Ten times the input", "Time", "Growth", "Peak memory", "Growth")
    for work, command, small, large in [
            *((f"2 GB `{kind}`", command, make(kind, 200), make(kind, 2000)) for kind, command in
              [("perf-script", "fold"), ("folded", "info"), ("jaeger", "explain")]),
            ("100,000 trace files", "explain", make_files(10_000), make_files(100_000)),
            ("a million requests", "diagnose", make_log(100_000), make_log(1_000_000))]:
        before, after = race([[CLI, command, small], [CLI, command, large]], 3)
        print_row(f"`{command}`, {work}", f"{after.seconds:.2f} s",
                  f"{after.seconds / before.seconds:.1f}×", f"{after.megabytes:.0f} MB",
                  f"{after.megabytes / before.megabytes:.1f}×")


PARTS = {"reading": measure_reading, "profilers": measure_profilers,
         "recordings": measure_recordings, "drawing": measure_drawing, "window": measure_window,
         "following": measure_following, "scale": measure_scale}

if __name__ == "__main__":
    if not set(sys.argv[2:]) <= PARTS.keys():
        sys.exit(f"bench: the parts are {', '.join(PARTS)}")
    INPUTS.mkdir(parents=True, exist_ok=True)
    for part in sys.argv[2:] or list(PARTS)[:-1]:
        PARTS[part]()
