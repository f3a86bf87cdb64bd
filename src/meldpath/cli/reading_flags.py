"""The flags that say how to read the user's input. Each function returns a parent parser."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction

from meldpath.core.notation.hand_notations import NOTATIONS


def encoding_flag() -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "--encoding", metavar="NAME", help="of the input, such as cp1252 (default: detected)"
    )
    return parent


def notation_flag() -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "--notation", choices=NOTATIONS, help="read hands only as this program writes them"
    )
    return parent


def cell_flags() -> ArgumentParser:
    """Each holds the value of the argument of `Board` that has its name."""
    parent = ArgumentParser(add_help=False)
    group = parent.add_argument_group("cells")
    for name, usual in ("empty", "0 and ."), ("wall", "-1 and #"):
        group.add_argument(
            f"--{name}",
            type=_mark,
            default=...,
            metavar="MARK",
            help=f"the one mark for such a cell, or none (default: {usual})",
        )
    group.add_argument(
        "--alike",
        type=_labels,
        action="append",
        default=[],
        metavar="A,B,...",
        help="labels that are one kind; repeat the flag for each kind",
    )
    for name, edge in ("header", "row"), ("index", "column"):
        group.add_argument(
            f"--{name}",
            action=BooleanOptionalAction,
            help=f"drop the board's first {edge}, or keep it (default: refuse it if in doubt)",
        )
    return parent


def _mark(text: str) -> str | None:
    return None if text.lower() == "none" else text


def _labels(text: str) -> list[str]:
    labels = re.split("[,，、]", text)
    if len(labels) < 2:
        raise ArgumentTypeError("give two or more labels with commas between, such as rose,lily")
    return labels
