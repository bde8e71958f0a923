"""Print the speed table, or the named parts of it. The status is 1 if a target is missed."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

import gmconsole
from tests.benchmarks import saves, screen, simulator, web

PARTS = (
    screen.starting,
    screen.keys,
    screen.screens,
    web.phones,
    saves.opening,
    saves.stepping,
    simulator.attacks,
    simulator.crowds,
    simulator.scaling,
)


def main(wanted):
    # An installed package has its bytecode, as the baseline's libraries do.
    compileall.compile_dir(Path(gmconsole.__file__).parent, quiet=1)
    rows = []
    print("| what | measured | baseline | ratio | target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMCONSOLE_HOME"] = folder
        for part in (part for part in PARTS if not wanted or part.__name__ in wanted):
            for row in part(Path(folder)):
                print(row, flush=True)
                rows.append(row)
    return 0 if rows and all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
