"""Prints a subcommand's result in the form asked for."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from meldpath.cli.overwriting import refuse_unless_picture
from meldpath.cli.streams import say, write_file


def report(
    options: Namespace, text: str, data: dict[str, Any], picture: Callable[[], str] | None = None
) -> int:
    if options.json:
        import json

        text = json.dumps(data)
    if text:
        say(text)
    if picture and options.svg:
        refuse_unless_picture(options.svg)
        write_file(options.svg, picture() + "\n")
    return 0


def progress_bar(unit: str, total: int | None = None) -> Any:
    """On standard error, and only if that is a terminal."""
    from tqdm import tqdm

    return tqdm(total=total, unit=f" {unit}", leave=False, disable=not sys.stderr.isatty())
