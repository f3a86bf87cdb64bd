"""The subcommands, and which module runs each."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from meldpath.cli.arguments import ARGUMENTS, backend, seconds

_STATUS = (
    "exit status: 0 answered, also when the answer is no; 1 a disagreement was found;\n"
    "2 bad input or usage; 3 out of time; 130 interrupted"
)
_HAND, _RULES = "--seven-pairs --standard", "--max-turns --outside"


def build(arguments: Sequence[str]) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="meldpath",
        description="Mahjong hands and Lianliankan boards, by model and by native search.",
        epilog=f"example: meldpath waits 1112345678999m\n\n{_STATUS}",
        formatter_class=layout,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="name", metavar="COMMAND", required=True)

    def add(home: str, example: str, summary: str, names: str, **own: dict[str, Any]) -> None:
        command = commands.add_parser(
            example.split()[0],
            help=summary,
            description=summary,
            epilog=f"example: meldpath {example}",
            formatter_class=layout,
            allow_abbrev=False,
        )
        if example.split()[0] not in arguments:
            return  # Its flags cannot be needed, and adding them all slows every start.
        command.set_defaults(home=home)
        extra = {"--" + name.replace("_", "-"): spec for name, spec in own.items()}
        for name, spec in ({name: ARGUMENTS[name] for name in names.split()} | extra).items():
            command.add_argument(name, **spec)

    cpsat, graph, shown = backend("cpsat"), backend("graph"), "--json --svg"
    add(
        "hands",
        "waits 23m456p789s11155z",
        "the tiles that complete a hand",
        f"hand {_HAND} {shown}",
        backend=cpsat,
    )
    add(
        "hands",
        "hand 239m456p1189s5777z --seen 14m",
        "readings, waits or the best discards",
        f"hand --seen {_HAND} {shown}",
        backend=cpsat,
    )
    add("hands", "explain 11223345566789m", "why a hand does not win", f"hand {_HAND} {shown}")
    add(
        "hands",
        "design 147m",
        "a hand with exactly these waits",
        f"waits --tiles {_HAND} --time-limit {shown}",
    )
    add(
        "hands",
        "export 11122233344455m --format mps",
        "the hand model, for other solvers",
        f"hand --format {_HAND}",
    )
    add(
        "boards",
        "link board.txt 1 1 3 4",
        "the path between two tiles",
        f"board r1 c1 r2 c2 {_RULES} {shown}",
        backend=graph,
    )
    add(
        "boards",
        "moves board.txt --outside",
        "every pair that links",
        f"board {_RULES} {shown}",
        backend=graph,
    )
    add(
        "boards",
        "clear board.txt --outside",
        "an order of moves that empties a board",
        f"board {_RULES} --gravity --time-limit {shown}",
        backend=cpsat,
    )
    add(
        "boards",
        "deal 8 18 --outside --seed 1 | meldpath clear --outside",
        "a shuffled board that can be cleared",
        f"rows cols --copies --unchecked {_RULES} --gravity --time-limit {shown}",
        seed={"type": int, "metavar": "S", "help": "(default: a new board each time)"},
    )
    add(
        "judging",
        "judge hdu4431 input.txt",
        "answer an online judge's input",
        "problem file",
        backend=backend("cpsat", "graph"),
    )
    add(
        "judging",
        "generate hdu1175 --seed 1 --cases 20",
        "legal input for a judge's problem",
        "problem --seed --cases --family --expected --small-only --same-cell",
    )
    add(
        "checking",
        "check hdu1175 -- solution.cpp\n\nAfter -- comes any command, or one .cpp, .c or .py file.",
        "find an input on which your program is wrong",
        "problem --input --output --seconds --seed --save --small-only --same-cell --json",
        time_limit={
            "type": seconds,
            "default": 5.0,
            "metavar": "S",
            "help": "for one run (default: 5)",
        },
    )
    add(
        "verifying",
        "verify --seed 7",
        "check our own backends against each other",
        "--seed --exhaustive --workers --scheduler --json",
    )
    return parser


def run(arguments: list[str]) -> int:
    command: list[str] = []
    if arguments[:1] == ["check"] and "--" in arguments:  # The rest is the user's, flags and all.
        at = arguments.index("--")
        arguments, command = arguments[:at], arguments[at + 1 :]
    parser = build(arguments)
    options, extra = parser.parse_known_args(arguments)
    # argparse settles an optional FILE as absent as soon as it meets a flag.
    if len(extra) == 1 and getattr(options, "file", None) == "-" and not extra[0].startswith("--"):
        options.file = extra.pop()
    if extra:
        cure = "; put -- before the program to check" if options.name == "check" else ""
        parser.error(f"unrecognized arguments: {' '.join(extra)}{cure}")
    options.command = command
    return int(getattr(import_module(f"meldpath.cli.{options.home}"), options.name)(options))


class _Version(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        _: object,
        __: str | Sequence[Any] | None,
        ___: object = None,
    ) -> None:
        from importlib.metadata import version

        from meldpath.solvers.choice import HAVE_NATIVE

        print(f"meldpath {version('meldpath')}" + ("" if HAVE_NATIVE else " (no native solvers)"))
        parser.exit()
