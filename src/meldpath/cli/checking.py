"""The `check` subcommand."""

import os
import shlex
import subprocess
from argparse import Namespace
from pathlib import Path

from meldpath.cli.arguments import Commands, add_command, json_flag, seconds
from meldpath.cli.output import report
from meldpath.cli.problem_flags import case_words, format_from, problem_flags
from meldpath.cli.reading_flags import encoding_flag
from meldpath.cli.streams import Input, say
from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_FILE
from meldpath.core.progress import Progress
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.program_checking import (
    SEARCH_SECONDS,
    TIME_LIMIT,
    Options,
    check_output,
    check_program,
)
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.transcript import Transcript, save, unused_folder

_EXAMPLE = """hdu1175 -- solution.cpp

After -- comes any command, or one .cpp, .c, .java, .js or .py file. Flags after a file that is
compiled go to the compiler."""


def add_commands(commands: Commands) -> None:
    summary = "find an input on which your program is wrong"
    parents = [json_flag(), encoding_flag(), *problem_flags()]
    command = add_command(commands, "check", check, summary, _EXAMPLE, parents)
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
        metavar="S",
        help=f"how long to search (default: {SEARCH_SECONDS}, or more for a slow program)",
    )
    command.add_argument(
        "--cases", type=int, metavar="N", help="search this many cases, however long that takes"
    )
    command.add_argument(
        "--time-limit",
        type=seconds,
        default=TIME_LIMIT,
        metavar="S",
        help=f"for one run (default: {TIME_LIMIT:g})",
    )
    command.add_argument(
        "--save", metavar="DIR", help="keep the input, both outputs and the report here"
    )


def check(options: Namespace) -> int:
    _check_usage(options)
    format = format_from(options)

    with Progress(desc="searching", unit=" cases") as progress:
        transcript = _checked(options, format, progress)

    folder = None
    try:
        if options.save:
            folder = _save(options, transcript)
    finally:  # The findings are printed even if they cannot be saved.
        replay = _replay(options, transcript, folder)
        lines = transcript.closing_lines(replay)
        if folder:
            lines.append(f"Saved in {folder}")
        report(options, "\n".join(lines), transcript.as_json(replay))
    return 0 if transcript.report.passed else 1


def _check_usage(options: Namespace) -> None:
    if bool(options.command) == bool(options.output):
        raise InputError("give either a program after --, or --input FILE with --output FILE")
    if options.output and not options.input:
        raise InputError("--output needs --input, the file that it is the answer to")
    if options.save and os.path.exists(options.save) and not os.path.isdir(options.save):
        raise InputError(f"{options.save}: this is a file; --save needs a folder")
    if options.cases is not None:
        whole_number(options.cases, "--cases", 1, 10**9)


def _checked(options: Namespace, format: Format, progress: Progress) -> Transcript:
    def tell(lines: list[str], next_stage: str) -> None:
        progress.wipe(desc=next_stage)
        if lines and not options.json:
            say("\n".join(lines))

    how = Options(options.seed, options.seconds, options.cases, options.time_limit)
    cases: list[Args] = []
    if options.input:
        with Input(options.input) as stream:
            cases = format.read(stream, options.encoding)
            if not cases:
                raise InputError("the input holds no case, so nothing would be checked")
    if not options.output:
        return check_program(format, options.command, cases, how, tell, progress.advance)
    with Input(options.output) as stream:
        output = stream.read(MAX_FILE + 1)
        if len(output) > MAX_FILE:
            raise InputError(f"the output is too large; the limit is {MAX_FILE:,} bytes")
    return check_output(format, cases, output, options.encoding, how, tell)


def _save(options: Namespace, transcript: Transcript) -> Path:
    folder = unused_folder(Path(options.save))
    save(transcript.as_json(_replay(options, transcript, folder)), folder)
    return folder


def _replay(options: Namespace, transcript: Transcript, folder: Path | None) -> str:
    words = ["meldpath", "check", options.problem, *case_words(options)]
    output = options.output
    if folder and transcript.format.is_ours:
        words += ["--input", str(folder / "input.txt")]
        output = output and str(folder / "actual.txt")
    elif options.input:
        words += ["--input", options.input]
        if options.encoding:
            words += ["--encoding", options.encoding]
    else:
        words += ["--seed", str(options.seed), "--cases", str(transcript.report.cases)]
    if options.time_limit != TIME_LIMIT:
        words += ["--time-limit", f"{options.time_limit:g}"]
    words += ["--output", output] if output else ["--", *options.command]
    return shlex.join(words) if os.name == "posix" else subprocess.list2cmdline(words)
