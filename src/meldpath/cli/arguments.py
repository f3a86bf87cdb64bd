"""The arguments and flags that subcommands share, as keywords for argparse."""

from typing import Any

from meldpath.judges import PROBLEMS


def seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError
    return float(text)


def turn_limit(text: str) -> int | None:
    return None if text.lower() in ("none", "any", "inf", "unlimited") else int(text)


def _flag(words: str) -> dict[str, Any]:
    return {"action": "store_true", "help": words}


def backend(*models: str) -> dict[str, Any]:
    choices = ["auto", "native", "dfs", *models]
    return {"choices": choices, "default": "auto", "help": "the solver (default: native, if built)"}


_CELL = {"type": int, "help": "counted from 1"}
ARGUMENTS: dict[str, dict[str, Any]] = {
    "hand": {
        "nargs": "*",
        "metavar": "HAND",
        "help": "such as 123m456p789s1155z; - or none reads standard input",
    },
    "waits": {"nargs": "+", "metavar": "TILES", "help": "the waits wanted, such as 147m"},
    "board": {
        "nargs": "?",
        "default": "-",
        "metavar": "BOARD_FILE",
        "help": "- or none reads standard input",
    },
    "file": {
        "nargs": "?",
        "default": "-",
        "metavar": "FILE",
        "help": "- or none reads standard input",
    },
    **{name: {**_CELL, "metavar": name.upper()} for name in ("r1", "c1", "r2", "c2")},
    **{name: {"type": int, "metavar": name.upper()} for name in ("rows", "cols")},
    "problem": {
        "type": str.lower,
        "choices": PROBLEMS,
        "metavar": "PROBLEM",
        "help": ", ".join(PROBLEMS),
    },
    "--json": _flag("print one JSON object"),
    "--svg": {"metavar": "FILE", "help": "also draw the result into this file"},
    "--seven-pairs": {
        "choices": ["distinct", "any", "off"],
        "default": "distinct",
        "help": "any: a quad is two pairs (default: distinct)",
    },
    "--standard": _flag("melds and a pair only: no seven pairs and no thirteen orphans"),
    "--seen": {"default": "", "metavar": "TILES", "help": "tiles known to be elsewhere"},
    "--tiles": {"metavar": "TILES", "help": "the only kinds that the hand may hold"},
    "--format": {"choices": ["lp", "mps", "latex"], "default": "lp", "help": "(default: lp)"},
    "--max-turns": {
        "type": turn_limit,
        "default": 2,
        "metavar": "N",
        "help": "or none (default: 2)",
    },
    "--outside": _flag("let paths go round the outside of the board"),
    "--gravity": _flag("tiles fall after each move"),
    "--time-limit": {"type": seconds, "metavar": "S", "help": "give up after this many seconds"},
    "--copies": {"type": int, "default": 4, "metavar": "N", "help": "of each kind (default: 4)"},
    "--unchecked": _flag("a plain shuffle, which may be impossible to clear"),
    "--seed": {"type": int, "default": 0, "metavar": "S", "help": "(default: 0)"},
    "--cases": {"type": int, "default": 10, "metavar": "N", "help": "(default: 10)"},
    "--family": {"metavar": "NAME", "help": "one family of cases; a wrong name lists them"},
    "--expected": {"metavar": "FILE", "help": "also write the right output to this file"},
    "--small-only": _flag("keep boards within 10x10"),
    "--same-cell": _flag("ask about the same cell twice, and require that it does not link"),
    "--input": {"metavar": "FILE", "help": "use this input instead of generated cases"},
    "--output": {
        "metavar": "FILE",
        "help": "compare this saved output instead of running a program",
    },
    "--seconds": {
        "type": seconds,
        "default": 10.0,
        "metavar": "S",
        "help": "how long to search (default: 10)",
    },
    "--save": {"metavar": "DIR", "help": "keep the input, both outputs and the report here"},
    "--exhaustive": _flag("also every one-suit hand and every small board; takes minutes"),
    "--workers": {
        "type": int,
        "metavar": "N",
        "help": "local processes (default: one for each core)",
    },
    "--scheduler": {"metavar": "ADDRESS", "help": "run on this Dask cluster"},
}
