"""Long fights: opening them, and working at their far end."""

import gc
import time
import tracemalloc

import tomli

from gmconsole import Fight
from tests.benchmarks.fights import long_fight, saved
from tests.benchmarks.row import Row


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turn(*works, times):
    """The best time of each, in seconds. They take turns, so that a slow spell of the machine hits all alike."""
    gc.collect()
    gc.freeze()  # Or the collector would charge the work for walking through the benchmark's own fights.
    runs = [[seconds(work) for work in works] for _ in range(times)]
    return [min(column) for column in zip(*runs, strict=True)]


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def opening(folder):
    short, long = (saved(long_fight(12, steps), folder / f"open-{steps}.toml") for steps in (1_000, 10_000))
    text = long.read_text(encoding="utf-8")

    def open_short():
        Fight.open(short).close()

    def open_long():
        Fight.open(long).close()

    parse, at_long, at_short = in_turn(lambda: tomli.loads(text), open_long, open_short, times=5)
    yield Row(f"open 10,000 steps ({len(text) / 1e6:.1f} MB), against tomli's parse", at_long, parse, "s", 2)
    yield Row("the same, against ten times 1,000 steps", at_long, 10 * at_short, "s", 1.2)
    memory = peak_megabytes(open_long), 10 * peak_megabytes(open_short)
    yield Row("its peak memory, against ten times that of 1,000 steps", *memory, "MB", 1.2)


def stepping(folder):
    early, late = (
        Fight.open(saved(long_fight(12, steps), folder / f"step-{steps}.toml")) for steps in (1_000, 10_000)
    )

    def command(fight):
        for _turn in range(16):
            assert fight.execute("next").ok

    def undo(fight):
        for verb in ["undo"] * 32 + ["redo"] * 32:
            assert fight.execute(verb).ok
            assert fight.state.step

    def seek(fight):
        for back in range(64):
            fight.at(len(fight.history.in_force) - back)

    with early, late:
        for what, work, count in (("a seek", seek, 64), ("an undo", undo, 64), ("a command", command, 16)):
            times = in_turn(lambda work=work: work(late), lambda work=work: work(early), times=9)
            yield Row(
                f"{what} at step 10,000, against step 1,000", *(1000 * it / count for it in times), "ms", 1.5
            )
