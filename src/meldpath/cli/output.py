"""Prints a subcommand's result in the form asked for."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from meldpath.cli.streams import say, write_file
from meldpath.core.errors import InputError


def report(
    options: Namespace, text: str, data: dict[str, Any], picture: Callable[[], str] | None = None
) -> int:
    if options.json:
        import json

        text = json.dumps(data)
    if text:
        say(text)
    if picture and options.svg:
        _refuse_other_work(options.svg)
        write_file(options.svg, picture() + "\n")
    return 0


def _refuse_other_work(path: str) -> None:
    """Someone who takes --svg for a switch puts their board's file after it."""
    if os.path.isfile(path) and not path.lower().endswith(".svg"):
        with open(path, "rb") as file:
            if file.read(4) not in (b"", b"<svg"):
                raise InputError(f"{path}: --svg would write over this, and it is not a picture")


def progress_bar(unit: str, total: int | None = None) -> Any:
    """On standard error, and only if that is a terminal."""
    from tqdm import tqdm

    return tqdm(total=total, unit=f" {unit}", leave=False, disable=not sys.stderr.isatty())
