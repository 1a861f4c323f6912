#!/usr/bin/env python3
"""Write a large synthetic profile for speed tests: loads.py KIND MEGABYTES OUT [--seed N]

  folded       C++ and Java names, depth 10-80, unsorted, some stacks repeated
  folded-wide  three-letter names and almost no sharing
  perf-script  `perf script -F +pid` output of 32 threads, with offsets and kernel frames
  jaeger       one Jaeger API answer: traces of 20-200 spans, with a long tail of latency
  otlp         those traces as the OpenTelemetry collector's file exporter writes them
  requests     a Jaeger API answer with lean spans, 55 a trace, on a few thousand call paths
  trace-event  one clang -ftime-trace file: "X" events, children before their parents

Distinct tree nodes per megabyte: folded 1,900, perf-script 430, folded-wide 220,000 (so 25
megabytes of it hold 5.6 million).

The same arguments give the same bytes. A megabyte is 1,000,000 bytes, and the file ends with the
first whole record past that size. OUT may be - for standard output. Seeds share their names and
their call graph and differ in what is sampled, so two seeds make a pair to compare.
"""
import argparse
import json
import sys
from itertools import count
from random import Random

WORDS = """
    Arena Batch Block Buffer Cache Channel Chunk Client Codec Column Commit Config Context Cursor
    Entry Event Filter Frame Graph Handler Header Index Journal Key Layout Lease Merge Message Node
    Packet Page Plan Pool Query Queue Range Reader Record Request Router Row Schema Segment Shard
    Snapshot Socket Stream Table Task Token Value Writer
""".split()
VERBS = """
    accept append apply build check close compute decode dispatch encode evaluate find flush get
    insert load merge parse process read resolve run scan send update visit write
""".split()
SPACES = "core db exec http io net plan rpc storage util".split()
KERNEL_PATHS = [path.split() for path in (
    "entry_SYSCALL_64_after_hwframe do_syscall_64 ksys_read vfs_read filemap_read _copy_to_iter",
    "entry_SYSCALL_64_after_hwframe do_syscall_64 __x64_sys_futex do_futex futex_wake wake_up_q",
    "entry_SYSCALL_64_after_hwframe do_syscall_64 __sys_sendto tcp_sendmsg tcp_write_xmit",
    "asm_exc_page_fault exc_page_fault do_user_addr_fault handle_mm_fault clear_page_erms",
)]
FUNCTIONS = 20_000
MIN_DEPTH, MAX_DEPTH = 10, 80


def pick(random, items):
    return items[int(random() * len(items))]


def between(random, low, high):
    return low + int(random() * (high - low + 1))


def zipf(random, size):
    """An index below size; index k is drawn roughly in proportion to 1/(k+1)."""
    return int((size + 1) ** random()) - 1


def class_name(random):
    return "".join(pick(random, WORDS) for _ in range(between(random, 1, 3)))


def cpp_type(random, nesting):
    name = f"{pick(random, SPACES)}::{class_name(random)}"
    if nesting == 0:
        return name
    arguments = ", ".join(cpp_type(random, nesting - 1) for _ in range(between(random, 1, 2)))
    return f"{pick(random, [name, name, 'std::vector', 'std::unique_ptr'])}<{arguments} >"


def function_names(random, java_share):
    """FUNCTIONS distinct names of 20-150 bytes."""
    names = {}
    while len(names) < FUNCTIONS:
        method = pick(random, VERBS) + class_name(random)
        if random() < java_share:
            package = "/".join(pick(random, SPACES) for _ in range(between(random, 1, 3)))
            name = f"org/example/{package}/{class_name(random)}.{method}"
        else:
            name = f"{cpp_type(random, pick(random, [0, 0, 0, 1, 2]))}::{method}"
        if 20 <= len(name) <= 150:
            names[name] = None
    return list(names)


def stacks(random, repeat_share):
    """Endless stacks of function numbers, root first, from walks over a Zipf call graph.

    Each is an earlier stack again, or keeps the start of one and walks on from there.
    """
    fixed = Random(0).random
    callees = [
        [zipf(fixed, FUNCTIONS) if fixed() < 0.3 else int(fixed() * FUNCTIONS)
         for _ in range(between(fixed, 2, 16))]
        for _ in range(FUNCTIONS)
    ]

    def walk(random, stack, depth):
        while len(stack) < depth:
            choices = callees[stack[-1]]
            stack.append(choices[zipf(random, len(choices))])
        return stack

    seen = [walk(fixed, [0], between(fixed, MIN_DEPTH, MAX_DEPTH)) for _ in range(200)]
    while True:
        if random() < repeat_share:
            yield seen[zipf(random, len(seen))]
            continue
        earlier = pick(random, seen)
        kept = max(1, len(earlier) - zipf(random, 24))
        depth = min(MAX_DEPTH, max(MIN_DEPTH, len(earlier) + between(random, -3, 3), kept + 1))
        seen.append(walk(random, earlier[:kept], depth))
        yield seen[-1]


# Each kind takes a Random and returns (head, endless records, function that gives the tail).

def folded(rng):
    random = rng.random
    name_of = function_names(Random(0).random, java_share=0.4).__getitem__
    lines = (f"{';'.join(map(name_of, stack))} {1 + zipf(random, 200)}\n"
             for stack in stacks(random, repeat_share=0.15))
    return "", lines, str


def folded_wide(rng):
    random = rng.random
    letters = bytes(ord("a") + byte % 26 for byte in range(256))

    def lines():
        frames = 16_384
        while True:
            noise = bytearray(rng.getrandbits(frames * 32).to_bytes(frames * 4, "little"))
            noise = noise.translate(letters)
            noise[::4] = b";" * frames
            text, start = noise.decode(), 0
            while (end := start + 16 + 4 * int(random() * 41)) <= len(text):
                yield f"main;m{zipf(random, 64)}{text[start:end]} {1 + int(random() * 9)}\n"
                start = end

    return "", lines(), str


def perf_script(rng):
    random, fixed = rng.random, Random(0).random
    names = function_names(fixed, java_share=0)
    modules = ["/opt/shop/bin/shopd"] + [f"/opt/shop/lib/lib{space}.so.3" for space in SPACES]
    module_of = [modules[zipf(fixed, len(modules))] for _ in names]
    pools = ["worker", "io pool", "rpc-server", "GC Thread#"]
    threads = [f"{pools[n % 4]}{n // 4} {4100:5}/{4101 + n:<5}" for n in range(32)]

    def frame(function, offset):
        address = 0x41D000 + function * 0x800 + offset
        return f"\t{address:16x} {names[function]}+{offset:#x} ({module_of[function]})\n"

    kernel = ["".join(
        f"\t{0xFFFFFFFF81000000 + int(fixed() * 0x1400000):16x} "
        f"{name}+{between(fixed, 8, 900):#x} ([kernel.kallsyms])\n" for name in reversed(path))
        for path in KERNEL_PATHS]
    root = "\t           891f5 start_thread+0x305 (/usr/lib/x86_64-linux-gnu/libc.so.6)\n"

    class CallSites(dict):
        def __missing__(self, call):
            caller, callee = call
            self[call] = frame(caller, 5 + (caller * 31 + callee * 17) % 0x7F0)
            return self[call]

    def samples():
        call_site = CallSites().__getitem__
        microseconds = 86_400_000_000
        for stack in stacks(random, repeat_share=0.7):
            microseconds += between(random, 1, 60)
            seconds, fraction = divmod(microseconds, 10**6)
            yield (f"{threads[zipf(random, 32)]} {seconds:5}.{fraction:06}: "
                   f"{between(random, 2_400_000, 3_100_000):10} cycles: \n"
                   f"{pick(random, kernel) if random() < 0.1 else ''}"
                   f"{frame(stack[-1], 3 * zipf(random, 200))}"
                   f"{''.join(map(call_site, zip(stack[-2::-1], stack[::-1])))}{root}\n")

    return "", samples(), str


def jaeger(rng):
    random, fixed = rng.random, Random(0).random
    services = ["gateway"] + [f"{word.lower()}-service" for word in WORDS[::2]]

    def tag(key, value):
        if isinstance(value, int):
            return f'{{"key":"{key}","type":"int64","value":{value}}}'
        return f'{{"key":"{key}","type":"string","value":"{value}"}}'

    def operation(service, name):
        """(service number, name, tags, usual microseconds, whether its calls overlap)"""
        tags = [tag("span.kind", "server"), tag("component", "net/http"), tag("http.url", name),
                tag("http.status_code", 200), tag("internal.span.format", "proto")]
        if fixed() < 0.2:
            tags.append(tag("db.statement", r'SELECT * FROM \"t\" WHERE a = \"]}\"\n LIMIT 1'))
        return service, name, ",".join(tags), between(fixed, 200, 4000), fixed() < 0.4

    operations = [operation(0, "/checkout")] + [
        operation(between(fixed, 1, len(services) - 1), f"/{pick(fixed, VERBS)}{class_name(fixed)}")
        for _ in range(299)]
    callees = [[between(fixed, 1, 299) for _ in range(5)] for _ in operations]
    processes = [
        f'"p{number}":{{"serviceName":"{name}","tags":[{tag("hostname", f"{name}-0")},'
        f'{tag("ip", f"10.0.0.{number + 1}")}]}}' for number, name in enumerate(services)]
    log_fields = f'{tag("event", "cache lookup finished")},{tag("level", "info")}'

    def add_span(spans, used, trace_id, number, parent_id, start, size, load):
        """Append a span and its size - 1 descendants; return when it ends."""
        service, name, tags, usual, overlap = operations[number]
        span_id = f"{rng.getrandbits(64):016x}"
        own = int(usual * load / (1.0005 - random()) ** 0.6)
        end = first_call = start + own // 2
        size -= 1
        while size:
            share = between(random, 1, (size + 1) // 2)
            size -= share
            begin = (first_call if overlap else end) + between(random, 1, 40)
            callee = callees[number][zipf(random, 5)]
            end = max(end, add_span(spans, used, trace_id, callee, span_id, begin, share, load))
        end += own - own // 2
        parent = parent_id and (
            f'{{"refType":"CHILD_OF","traceID":"{trace_id}","spanID":"{parent_id}"}}')
        logs = f'{{"timestamp":{first_call},"fields":[{log_fields}]}}' if random() < 0.3 else ""
        used.add(service)
        spans.append(
            f'{{"traceID":"{trace_id}","spanID":"{span_id}","flags":1,"operationName":"{name}",'
            f'"references":[{parent}],"startTime":{start},"duration":{end - start},"tags":[{tags}],'
            f'"logs":[{logs}],"processID":"p{service}","warnings":null}}')
        return end

    def traces():
        for index in count():
            spans, used, trace_id = [], set(), f"{rng.getrandbits(128):032x}"
            add_span(spans, used, trace_id, 0, "", 1_700_000_000_000_000 + index * 20_000,
                     size=between(random, 20, 200), load=1 / (1.0005 - random()) ** 0.5)
            table = ",".join(processes[number] for number in sorted(used))
            yield (f'{"," if index else ""}{{"traceID":"{trace_id}","spans":[{",".join(spans)}],'
                   f'"processes":{{{table}}},"warnings":null}}')

    return '{"data":[', traces(), lambda: '],"total":0,"limit":0,"offset":0,"errors":null}\n'


def otlp(rng):
    def attributes(tags):
        return [{"key": tag["key"], "value": {"intValue": str(tag["value"])}
                 if tag["type"] == "int64" else {"stringValue": tag["value"]}} for tag in tags]

    def convert_span(span):
        return {
            "traceId": span["traceID"], "spanId": span["spanID"],
            "parentSpanId": "".join(reference["spanID"] for reference in span["references"]),
            "name": span["operationName"], "kind": 2,
            "startTimeUnixNano": f"{span['startTime']}000",
            "endTimeUnixNano": f"{span['startTime'] + span['duration']}000",
            "attributes": attributes(span["tags"][1:]), "status": {}}

    def convert_trace(text):
        trace, resources = json.loads(text.lstrip(",")), []
        for key, process in trace["processes"].items():
            name = {"key": "service.name", "type": "string", "value": process["serviceName"]}
            spans = [convert_span(span) for span in trace["spans"] if span["processID"] == key]
            resources.append({"resource": {"attributes": attributes([name, *process["tags"]])},
                              "scopeSpans": [{"scope": {"name": "net/http"}, "spans": spans}]})
        return json.dumps({"resourceSpans": resources}, separators=(",", ":")) + "\n"

    return "", map(convert_trace, jaeger(rng)[1]), lambda: ""


def requests(rng):
    random = rng.random

    def span(number, parent, name, start, duration):
        reference = f'{{"refType":"CHILD_OF","spanID":"{parent}"}}' if number else ""
        return (f'{{"spanID":"{number}","operationName":"{name}","references":[{reference}],'
                f'"startTime":{start},"duration":{duration},"processID":"p"}}')

    def traces():
        for index in count():
            spans, load = [], 1 / (1.0005 - random()) ** 0.5
            first = now = 1_700_000_000_000_000 + index * 2000
            for call in range(1, 55, 3):
                start = now = now + between(random, 5, 50)
                for number in call + 1, call + 2:
                    duration = int(between(random, 50, 500) * load)
                    spans.append(span(number, call, pick(random, VERBS), now + 5, duration))
                    now += duration + 10
                name = pick(random, SPACES) + WORDS[zipf(random, 30)]
                spans.append(span(call, 0, name, start, now - start))
            spans.append(span(0, 0, "/checkout", first, now - first + 10))
            yield (f'{"," if index else ""}{{"traceID":"{index:x}","spans":[{",".join(spans)}],'
                   '"processes":{"p":{"serviceName":"shop"}}}')

    return '{"data":[', traces(), lambda: "]}\n"


def trace_event(rng):
    random, fixed = rng.random, Random(0).random
    opening = '{"pid":4100,"tid":4100,"ph":"X","ts":'

    def closing(name, detail):
        return f',"name":"{name}","args":{{"detail":"{detail}"}}}},'

    headers = [closing("Source", f"/usr/include/shop/{space}/{word.lower()}.h")
               for space in SPACES for word in WORDS]
    templates = [closing(pick(fixed, ["InstantiateClass", "InstantiateFunction"]),
                         cpp_type(fixed, pick(fixed, [1, 1, 2]))) for _ in range(32_768)]
    now = 10

    def add_event(events, closings, number, depth):
        nonlocal now
        start = now
        now += 1 + int(40 / (1.001 - random()) ** 0.7)
        while depth < 40 and random() < (0.9 if depth == 0 else 0.48):
            child = (number * 31 + 1 + int(random() * random() * 12)) % len(closings)
            add_event(events, closings, child, depth + 1)
        events.append(f'{opening}{start},"dur":{now - start}{closings[number]}')
        now += 1

    def trees():
        while True:
            events, closings = [], headers if random() < 0.1 else templates
            add_event(events, closings, zipf(random, len(closings)), 0)
            yield "".join(events)

    def tail():
        return (f'{opening}5,"dur":{now},"name":"Frontend"}},'
                f'{opening}0,"dur":{now + 10},"name":"ExecuteCompiler"}},'
                f'{{"pid":4100,"tid":4101,"ph":"X","ts":0,"dur":{now},"name":"Total Frontend",'
                f'"args":{{"count":1,"avg ms":{now // 1000}}}}},'
                '{"cat":"","pid":4100,"tid":4100,"ts":0,"ph":"M","name":"process_name",'
                '"args":{"name":"clang"}}],"beginningOfTime":1700000000000000}\n')

    return '{"traceEvents":[', trees(), tail


KINDS = {"folded": folded, "folded-wide": folded_wide, "perf-script": perf_script,
         "jaeger": jaeger, "otlp": otlp, "requests": requests, "trace-event": trace_event}


def main(kinds: dict, description: str) -> None:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=kinds, metavar="KIND")
    parser.add_argument("megabytes", type=float, metavar="MEGABYTES")
    parser.add_argument("out", metavar="OUT")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    options = parser.parse_args()
    if not options.megabytes > 0:
        parser.error("MEGABYTES must be above 0")

    head, records, tail = kinds[options.kind](Random(options.seed))
    target = sys.stdout.fileno() if options.out == "-" else options.out
    try:
        with open(target, "wb", buffering=1 << 20) as out:
            left = options.megabytes * 1e6 - out.write(head.encode())
            for record in records:
                left -= out.write(record.encode())
                if left <= 0:
                    break
            out.write(tail().encode())
    except OSError as error:
        sys.exit(f"loads.py: {options.out}: {error.strerror}")


if __name__ == "__main__":
    main(KINDS, __doc__)
