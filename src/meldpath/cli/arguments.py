"""What the subcommands' parsers share. A function that returns a parser is for `parents=`."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[ArgumentParser]"

STANDARD_INPUT = "- or none reads standard input"


def add_command(
    commands: Commands,
    name: str,
    run: Callable[[Namespace], int],
    summary: str,
    example: str,
    parents: Sequence[ArgumentParser] = (),
) -> ArgumentParser:
    """`run` returns the exit status. `example` is what follows the command's name."""
    command = commands.add_parser(
        name,
        help=summary,
        description=summary,
        epilog=f"example: meldpath {name} {example}",
        parents=parents,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.set_defaults(run=run)
    return command


def seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError
    return float(text)


def backend_flag(*models: str) -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "--backend",
        choices=["auto", "native", "dfs", *models],
        default="auto",
        help="the solver (default: native, if built)",
    )
    return parent


def json_flag() -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument("--json", action="store_true", help="print one JSON object")
    return parent


def output_flags() -> ArgumentParser:
    parent = json_flag()
    parent.add_argument("--svg", metavar="FILE", help="also draw the result into this file")
    return parent


def time_limit_flag() -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "--time-limit", type=seconds, metavar="S", help="give up after this many seconds"
    )
    return parent


def seed_flag() -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument("--seed", type=int, default=0, metavar="S", help="(default: 0)")
    return parent
