"""Bytes and memory. Nothing here is timed, so these may run side by side, once each.

Memory is the server's resident set, which leaves out the kernel's socket buffers.
"""

import time
from contextlib import ExitStack
from dataclasses import replace

from benchmarks.speed import targets
from benchmarks.speed.loads import CLASSROOM, CROWD, LARGE_BOARD
from benchmarks.speed.processes import PLAYHALL
from benchmarks.speed.targets import KB, MB, Findings, Verdict
from benchmarks.speed.windows import Bench

_FIRST_CONNECTIONS = 100
_IDLE_CONNECTIONS = 2000
_STALL_SECONDS = 60
_SETTLE_SECONDS = 5


def joining(bench: Bench) -> Findings:
    """What a browser is sent of a large board that is painted all over in 16 random colours."""
    with ExitStack() as stack:
        board = bench.generate(stack, bench.serve(stack, PLAYHALL), "large", LARGE_BOARD)
        sent = board.order("weigh")
    note = f"the whole snapshot is {sent['snapshot']:,} bytes; noise cannot go under 500,000"
    measure = "joining a full board: colours on the wire"
    return Findings([Verdict(measure, sent["colors"] / MB, targets.JOINING_COLORS, note)])


def idle(bench: Bench) -> Findings:
    """What 2,000 more browsers add to a server that has 100, on the crowd's canvas."""
    each = {name: _idle_bytes(bench, name) / KB for name in bench.servers}
    ours = each.pop(PLAYHALL)
    note = ", ".join(f"{name} {size:.0f} kB" for name, size in each.items())
    return Findings([Verdict("memory per idle connection", ours, targets.IDLE_CONNECTION, note)])


def stalled(bench: Bench) -> Findings:
    """A reader that stops reading in a busy classroom.

    The figure is the server's peak growth, less that of a twin with no such reader. A borrowed
    server has no twin.
    """
    seconds = _STALL_SECONDS * bench.scale
    canvas = replace(CLASSROOM, witnesses=1)
    with ExitStack() as stack:
        servers = [bench.serve(stack, PLAYHALL) for _ in range(1 if bench.borrowed else 2)]
        classes = [canvas.connect(bench, stack, server).generator for server in servers]
        for generator in classes:
            generator.order("start")
            generator.order("open")
        time.sleep(_SETTLE_SECONDS * bench.scale)
        readings = [[server.memory()] for server in servers]
        classes[0].order("stall")
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(0.25)
            for server, sizes in zip(servers, readings, strict=True):
                sizes.append(server.memory())
        for order in ("close", "finish"):
            for generator in classes:
                generator.order(order)
    growth, *twins = [(max(sizes) - sizes[0]) / MB for sizes in readings]
    note = f"grew by {growth:.1f} MB" + "".join(f", and its twin by {mb:.1f}" for mb in twins)
    measure = f"memory added by a reader stalled for {seconds:g} s"
    return Findings([Verdict(measure, max(growth - sum(twins), 0), targets.STALLED_READER, note)])


def _idle_bytes(bench: Bench, name: str) -> float:
    first = replace(CROWD, clients=_FIRST_CONNECTIONS, painters=0, witnesses=0, deflate=True)
    count = bench.scaled(_IDLE_CONNECTIONS)
    with ExitStack() as stack:
        server = bench.serve(stack, name)
        generator = first.connect(bench, stack, server).generator
        before = server.memory()
        generator.order("admit", count)
        return (server.memory() - before) / count
