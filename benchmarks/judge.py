"""`meldpath judge` as a whole process, the interpreter's start included."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import inputs
from benchmarks.timing import compiled, medians, output_of, require_equal, show
from meldpath.crosscheck.running.runner import runner

MELDPATH = str(Path(sys.executable).with_name("meldpath"))


def peak(command: Sequence[str], given: Path) -> str:
    with runner() as opened:
        result = opened.run(command, given.read_text(), 600)
    return f"{'<=' * result.peak_is_bound}{result.peak / 2**20:.0f} MB"


def speed(baselines: Path | None, folder: Path) -> None:
    # Plain DFS would take hours on the full inputs.
    side, hands, boards, queries = (
        (1000, 20_000, 40, 10**6) if baselines else (200, 5_000, 8, 1_000)
    )
    shape, size = (side, side - 1), f"{side}x{side - 1}"
    jobs = [
        ("hdu4431", "blog_4431", f"{hands:,} hands", inputs.hands(hands)),
        (
            "hdu1175",
            "linescan_1175",
            f"{boards} boards of {size}",
            inputs.boards(inputs.fills(boards), *shape, 49),
        ),
        (
            "hdu1175",
            "linescan_1175",
            f"{queries:,} queries on {size}",
            inputs.boards([0.01], *shape, queries),
        ),
    ]
    rows = [["problem", "input", "beside", "theirs", "ours", "speed", "our peak"]]
    for problem, baseline, words, data in jobs:
        (given := folder / "input").write_bytes(data)
        ours = [MELDPATH, "judge", problem]
        theirs = compiled(baselines, baseline, folder) if baselines else [*ours, "--backend", "dfs"]
        sides = [partial(output_of, command, given) for command in (theirs, ours)]
        require_equal(sides[0](), sides[1](), words)
        slow, fast = medians(sides, (21 if problem == "hdu4431" else 5) if baselines else 3)
        times = f"{1000 * slow:,.0f} ms", f"{1000 * fast:,.0f} ms", f"{slow / fast:.1f}x"
        rows.append([problem, words, baseline if baselines else "dfs", *times, peak(ours, given)])
    show("The judge command, whole process", rows)

    (given := folder / "input").write_bytes(b"")
    commands = [sys.executable, "-c", ""], [MELDPATH, "hand", "239m456p1189s5777z"]
    bare, hand = medians([partial(output_of, command, given) for command in commands], 21)
    show(
        "Cold start",
        [["python -c ''", f"{1000 * bare:.0f} ms"], ["meldpath hand", f"{1000 * hand:.0f} ms"]],
    )


def scaling(baselines: Path | None, folder: Path) -> None:
    def board_file(rows: int) -> bytes:
        return inputs.grid(np.random.default_rng(1).random((rows, 1000)) < 0.1)

    jobs = [
        ("20,000 hands", "judge hdu4431", lambda n: inputs.hands(20_000 * n)),
        (
            "20,000 hands, Python's reader",
            "judge hdu4431",
            lambda n: "\ufeff".encode() + inputs.hands(20_000 * n),
        ),
        ("a million cells", "judge hdu1175", lambda n: inputs.boards([0.01], 1000 * n, 1000, 49)),
        ("a million cells, as a board file", "link - 1 1 9 9", lambda n: board_file(1000 * n)),
    ]
    rows = [["usual size", "command", "time", "at ten times", "growth", "peak", "at ten times"]]
    for words, arguments, make in jobs:
        command, files = [MELDPATH, *arguments.split()], [folder / "small", folder / "large"]
        for file, times in zip(files, (1, 10)):
            file.write_bytes(make(times))  # type: ignore[no-untyped-call]
        small, large = medians([partial(output_of, command, file) for file in files], 3)
        growth = f"{1000 * small:,.0f} ms", f"{1000 * large:,.0f} ms", f"{large / small:.1f}x"
        rows.append([words, arguments, *growth, *(peak(command, file) for file in files)])
    show("Ten times the input", rows)
