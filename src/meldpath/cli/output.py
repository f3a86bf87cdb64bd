"""Prints a subcommand's result in the form asked for."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any


def report(
    options: Namespace, text: str, data: dict[str, Any], picture: Callable[[], str] | None = None
) -> int:
    if options.json:
        import json

        text = json.dumps(data)
    if text:
        print(text)
    if picture and options.svg:
        with open(options.svg, "w", encoding="utf-8") as file:
            file.write(picture() + "\n")
    return 0


def progress_bar(unit: str, total: int | None = None) -> Any:
    """On standard error, and only if that is a terminal."""
    from tqdm import tqdm

    return tqdm(total=total, unit=f" {unit}", leave=False, disable=not sys.stderr.isatty())
