#!/usr/bin/env python3
"""Write a large synthetic file in the text format of another profiler, as loads.py does."""

from html import escape
from itertools import count
from random import Random
from typing import Callable, Iterator

from loads import FUNCTIONS, between, function_names, main, stacks, zipf

# The head, endless records, and a function that gives the tail.
Load = tuple[str, Iterator[str], Callable[[], str]]


def make_names(java_share: float = 0) -> list[str]:
    return function_names(Random(0).random, java_share)


def walk_tree(rng: Random) -> Iterator[tuple[int, int]]:
    """Endless pairs of a depth and a function, as in an outline of calls."""
    depth = 0
    while True:
        yield depth, zipf(rng.random, FUNCTIONS)
        if depth < 40 and rng.random() < 0.8:
            depth += 1
        else:
            depth = max(depth - between(rng.random, 0, 7), 0)


def stack_counts(rng: Random) -> Load:
    frames = [f"    {name}+{number % 900}\n" for number, name in enumerate(make_names())]
    blocks = (f"@[\n{''.join(frames[each] for each in reversed(stack))}]: {len(stack)}\n"
              for stack in stacks(rng.random, repeat_share=0.15))
    return "Attaching 1 probe...\n", blocks, str


def thread_dump(rng: Random) -> Load:
    frames = [f"\tat {name.replace('/', '.')}(Source.java:{1 + number % 900})\n"
              for number, name in enumerate(make_names(java_share=1))]

    def threads() -> Iterator[str]:
        for number, stack in enumerate(stacks(rng.random, repeat_share=0.7)):
            thread = number % 200
            if thread == 0:
                yield "JNI global refs: 4, weak refs: 0\n\n" if number > 0 else ""
                yield "Full thread dump OpenJDK 64-Bit Server VM (17 mixed mode):\n\n"
            yield (f'"worker-{thread}" #{thread} prio=5 tid={thread:#x} nid={thread:#x} runnable\n'
                   "   java.lang.Thread.State: RUNNABLE\n"
                   f"{''.join(frames[each] for each in reversed(stack))}\n")

    return "", threads(), lambda: "JNI global refs: 4, weak refs: 0\n"


def pprof_text(rng: Random) -> Load:
    frames = [f"#\t{number * 64:#x}\t{name}+0x1a\t/src/shop/file{number % 500}.go:{1 + number}\n"
              for number, name in enumerate(make_names(java_share=1))]
    records = (f"1 @ {' '.join(hex(each * 64) for each in reversed(stack))}\n"
               f"{''.join(frames[each] for each in reversed(stack))}\n"
               for stack in stacks(rng.random, repeat_share=0.15))
    return "goroutine profile: total 0\n", records, str


def heaptrack(rng: Random) -> Load:
    """Nearly all of a real file is allocations and frees."""
    random, n_traces = rng.random, 50_000
    head = ["v 10400 3\nX ./shop\ns 4 shop\n"]
    head += [f"s {len(name):x} {name}\n" for name in make_names()]
    head += [f"i {number * 64:x} 1 {number + 2:x}\n" for number in range(FUNCTIONS)]
    head += [f"t {1 + zipf(random, FUNCTIONS):x} {int(random() * number):x}\n"
             for number in range(n_traces)]
    head += [f"a {between(random, 1, 999):x} {1 + number:x}\n" for number in range(n_traces)]

    def events() -> Iterator[str]:
        while True:
            kinds = [zipf(random, n_traces) for _ in range(between(random, 1, 8))]
            yield "".join(f"{sign} {kind:x}\n" for sign in "+-" for kind in kinds)

    return "".join(head), events(), lambda: "\n# strings: 1\n"


def callgrind(rng: Random) -> Load:
    """Many parts, as with --dump-every-bb and --combine-dumps."""
    random, names = rng.random, make_names()
    head = "# callgrind format\nevents: Ir\n" + "".join(
        f"fl=({number}) file{number}.c\nfn=({number}) {name}\n"
        for number, name in enumerate(names))

    def functions() -> Iterator[str]:
        while True:
            number = zipf(random, FUNCTIONS)
            lines = [f"fl=({number})\nfn=({number})\n10 {zipf(random, 9999)}\n"]
            for line in range(1, 4 + number % 20):
                lines.append(f"+1 {zipf(random, 99999)}\n")
                if line % 4 == 0:
                    callee = min(number + line * 37, FUNCTIONS - 1)
                    lines.append(f"cfn=({callee})\ncalls=2 10\n* {zipf(random, 999999)}\n")
            yield "".join(lines)

    return head, functions(), str


def macos_sample(rng: Random) -> Load:
    names = make_names()
    lines = (f"    + {'! ' * depth}{99 - depth} {names[number]}  (in shop) + 4  [{number:#x}]\n"
             for depth, number in walk_tree(rng))
    return ("Analysis of sampling shop (pid 7) every 1 millisecond\n\nCall graph:\n"
            "    99 Thread_11\n", lines, lambda: "\nTotal number in stack:\n")


def flamegraph_svg(rng: Random) -> Load:
    names = [escape(name) for name in make_names()]

    def box(name: str, left: int, width: int, depth: int) -> str:
        return (f'<g><title>{name} ({width} samples, 0.01%)</title><rect x="{left}" '
                f'y="{2000 - 16 * depth}" width="{width}" height="15" fill="rgb(227,0,7)"/>'
                f'<text x="{left}" y="{2010 - 16 * depth}"></text></g>\n')

    def towers() -> Iterator[str]:
        for left, stack in zip(count(), stacks(rng.random, repeat_share=0)):
            yield "".join(box(names[each], left, 1, depth) for depth, each in enumerate(stack, 1))

    return '<?xml version="1.0"?>\n<svg>\n' + box("all", 0, 10**6, 0), towers(), lambda: "</svg>\n"


KINDS = {"stack-counts": stack_counts, "thread-dump": thread_dump, "pprof-text": pprof_text,
         "macos-sample": macos_sample, "heaptrack": heaptrack, "callgrind": callgrind,
         "flamegraph-svg": flamegraph_svg}

if __name__ == "__main__":
    main(KINDS, __doc__)
