"""The `check` subcommand."""

import os
import shlex
import subprocess
from argparse import Namespace
from pathlib import Path

from meldpath.cli.arguments import (
    Commands,
    add_command,
    json_flag,
    seconds,
)
from meldpath.cli.judging import case_flags, problem_argument
from meldpath.cli.output import progress_bar, report
from meldpath.cli.streams import Input
from meldpath.core.errors import InputError
from meldpath.core.notation.decoding import read_text
from meldpath.crosscheck.programs import reporting
from meldpath.crosscheck.programs.findings import Options, check_output, check_program, read_cases
from meldpath.judges import problem_named


def add_commands(commands: Commands) -> None:
    command = add_command(
        commands,
        "check",
        check,
        "find an input on which your program is wrong",
        "hdu1175 -- solution.cpp\n\nAfter -- comes any command, or one .cpp, .c or .py file.",
        [problem_argument(), case_flags(), json_flag()],
    )
    command.set_defaults(command=[])  # What follows --.
    command.add_argument(
        "--input", metavar="FILE", help="use this input instead of generated cases"
    )
    command.add_argument(
        "--output", metavar="FILE", help="compare this saved output instead of running a program"
    )
    command.add_argument(
        "--seconds",
        type=seconds,
        default=10.0,
        metavar="S",
        help="how long to search (default: 10)",
    )
    command.add_argument(
        "--time-limit", type=seconds, default=5.0, metavar="S", help="for one run (default: 5)"
    )
    command.add_argument(
        "--save", metavar="DIR", help="keep the input, both outputs and the report here"
    )


def check(options: Namespace) -> int:
    if bool(options.command) == bool(options.output):
        raise InputError("give either a program after --, or --input FILE with --output FILE")
    if options.output and not options.input:
        raise InputError("--output needs --input, the file that it is the answer to")
    if options.save and os.path.exists(options.save) and not os.path.isdir(options.save):
        raise InputError(f"{options.save}: this is a file; --save needs a folder")
    problem, cases = problem_named(options.problem), None
    how = Options(
        options.seed, options.seconds, options.time_limit, options.small_only, options.same_cell
    )
    if options.input:
        with Input(options.input) as stream:
            cases = read_cases(problem, stream)
    if cases and options.output:
        with Input(options.output) as stream:
            output = read_text(stream)
        found = check_output(problem, cases, output, how)
    else:
        with progress_bar("cases") as bar:
            found = check_program(problem, options.command, cases, how, bar.update)

    folder = reporting.unused_folder(Path(options.save)) if options.save else None
    replay = _replay(options, folder)
    data = reporting.as_json(found, replay)
    try:
        if folder:
            reporting.save(data, folder)
    finally:  # The findings are printed even if they cannot be saved.
        report(
            options,
            reporting.as_text(found, replay) + (f"\nSaved in {folder}" if folder else ""),
            data,
        )
    return int(found.outcome.verdict != "agree")


def _replay(options: Namespace, folder: Path | None) -> str:
    words = ["meldpath", "check", options.problem]
    if given := str(folder / "input.txt") if folder else options.input:
        words += ["--input", given]
    else:
        words += ["--seed", str(options.seed), "--seconds", f"{options.seconds:g}"]
        words += ["--small-only"] * options.small_only
    words += ["--same-cell"] * options.same_cell
    if options.time_limit != Options.time_limit:
        words += ["--time-limit", f"{options.time_limit:g}"]
    if options.output:
        words += ["--output", str(folder / "actual.txt") if folder else options.output]
    else:
        words += ["--", *options.command]
    return shlex.join(words) if os.name == "posix" else subprocess.list2cmdline(words)
