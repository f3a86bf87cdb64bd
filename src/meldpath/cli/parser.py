"""Reads the command line, and runs the subcommand that it names."""

import argparse
from importlib import import_module
from typing import Any

from meldpath import __version__
from meldpath.cli.arguments import COMMANDS, Options
from meldpath.cli.rule_flags import with_bare_flags_filled
from meldpath.cli.streams import say

# The subcommands in each module. Only the module that is needed is loaded.
_MODULES = {
    "hands": ["waits", "hand", "explain", "design"],
    "scoring": ["score", "aims"],
    "boards": ["link", "moves", "clear"],
    "dealing": ["deal", "difficulty"],
    "exporting": ["export", "export-board"],
    "judging": ["judge", "generate"],
    "lessons": ["lessons"],
    "counting": ["chance", "improvements", "census", "deal-hands"],
    "checking": ["check"],
    "verifying": ["verify"],
}
_EPILOG = """example: meldpath waits 1112345678999m

exit status: 0 answered, also when the answer is no; 1 a disagreement was found;
2 bad input or usage; 3 out of time; 130 interrupted"""


def run(arguments: list[str]) -> int:
    summary = "Mahjong hands and Lianliankan boards, by model and by native search."
    parser = _Parser(prog="meldpath", description=summary, epilog=_EPILOG)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="name", metavar="COMMAND", required=True)

    homes = {name: module for module, names in _MODULES.items() for name in names}
    named = [name for name in arguments[:1] if name in homes]
    for name in named or homes:
        import_module(f"meldpath.cli.{homes[name]}")
        function, example, add_arguments = COMMANDS[name]
        epilog = f"example: meldpath {name} {example}"
        summary = function.__doc__ or ""
        command = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
        command.set_defaults(run=function)
        add_arguments(command)

    options = _parse(command, arguments[1:]) if named else parser.parse_args(arguments, Options())
    options.words = arguments  # As typed, for a command that must know what stood where.
    return options.run(options) or 0


def _parse(command: argparse.ArgumentParser, arguments: list[str]) -> Options:
    """Flags may stand anywhere among the other arguments."""
    rest: list[str] = []
    if "--" in arguments:
        at = arguments.index("--")
        arguments, rest = arguments[:at], arguments[at + 1 :]
    arguments = with_bare_flags_filled(arguments, command)

    if command.get_default("command") is not None:  # The rest is a program, flags and all.
        options, extra = command.parse_known_intermixed_args(arguments, Options())
        if extra:
            command.error(f"unrecognized arguments: {' '.join(extra)}; put -- before the program")
        options.command = rest
        return options
    if any(word.startswith("-") for word in rest):  # Intermixed parsing would take it for a flag.
        return command.parse_args([*arguments, "--", *rest], Options())
    return command.parse_intermixed_args([*arguments, *rest], Options())


class _Parser(argparse.ArgumentParser):
    def __init__(self, **how: Any) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(formatter_class=formatter, allow_abbrev=False, **how)

    def print_help(self, file: object = None) -> None:
        """argparse's own would keep quiet about a full disk."""
        say(self.format_help(), end="")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from meldpath.solvers.choice import HAVE_NATIVE

        say(f"meldpath {__version__}" + ("" if HAVE_NATIVE else " (no native solvers)"))
        parser.exit()
