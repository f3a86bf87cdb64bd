"""Prints a subcommand's result in the form asked for."""

from collections.abc import Callable
from typing import Any

from meldpath.cli.arguments import Options
from meldpath.cli.overwriting import refuse_unless_picture
from meldpath.cli.streams import say, write_file


def report(
    options: Options, text: str, data: dict[str, Any], picture: Callable[[], str] | None = None
) -> None:
    if options.json:
        import json

        text = json.dumps(data)
    if text:
        say(options.gap + text)
    options.gap = "\n" if "\n" in text else ""
    if picture and options.svg:
        refuse_unless_picture(options.svg)
        write_file(options.svg, picture() + "\n")
