"""Reads the command line, and runs the subcommand that it names."""

import argparse
from collections.abc import Iterator
from types import ModuleType

from meldpath import __version__
from meldpath.cli.rule_flags import with_bare_flags_filled
from meldpath.cli.streams import say

_EPILOG = """example: meldpath waits 1112345678999m

exit status: 0 answered, also when the answer is no; 1 a disagreement was found;
2 bad input or usage; 3 out of time; 130 interrupted"""


def command_modules() -> Iterator[ModuleType]:
    """Each has `add_commands`. They load one by one, so a quick command waits for no later one."""
    from meldpath.cli import hands

    yield hands
    from meldpath.cli import scoring

    yield scoring
    from meldpath.cli import boards, dealing, exporting, judging, lessons

    yield from (boards, dealing, exporting, judging, lessons)
    from meldpath.cli import counting

    yield counting
    from meldpath.cli import checking

    yield checking
    from meldpath.cli import verifying

    yield verifying


def run(arguments: list[str]) -> int:
    parser = _Parser(
        prog="meldpath",
        description="Mahjong hands and Lianliankan boards, by model and by native search.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="name", metavar="COMMAND", required=True)
    for module in command_modules():
        module.add_commands(commands)
        if arguments and arguments[0] in commands.choices:
            options = _parse(commands.choices[arguments[0]], arguments[1:])
            break
    else:
        options = parser.parse_args(arguments)
    options.words = arguments  # As typed, for a command that must know what stood where.
    return int(options.run(options))


def _parse(command: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    """Flags may stand anywhere among the other arguments."""
    rest: list[str] = []
    if "--" in arguments:
        at = arguments.index("--")
        arguments, rest = arguments[:at], arguments[at + 1 :]
    arguments = with_bare_flags_filled(arguments, command)

    if command.get_default("command") is not None:  # The rest is a program, flags and all.
        options, extra = command.parse_known_intermixed_args(arguments)
        if extra:
            command.error(f"unrecognized arguments: {' '.join(extra)}; put -- before the program")
        options.command = rest
        return options
    if any(word.startswith("-") for word in rest):  # Intermixed parsing would take it for a flag.
        return command.parse_args([*arguments, "--", *rest])
    return command.parse_intermixed_args([*arguments, *rest])


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        """argparse's own would keep quiet about a full disk."""
        say(self.format_help(), end="")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from meldpath.solvers.choice import HAVE_NATIVE

        say(f"meldpath {__version__}" + ("" if HAVE_NATIVE else " (no native solvers)"))
        parser.exit()
