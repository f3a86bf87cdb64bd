"""The `check` subcommand."""

import os
import shlex
import subprocess
from pathlib import Path

from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, command, number, together
from meldpath.cli.output import report
from meldpath.cli.problem_flags import PROBLEM, case_words, format_from
from meldpath.cli.streams import reading, say
from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_FILE
from meldpath.core.progress import Progress
from meldpath.crosscheck import program_checking
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.program_checking import (
    SEARCH_SECONDS,
    TIME_LIMIT,
    check_output,
    check_program,
)
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.transcript import Transcript, save, unused_folder

_EXAMPLE = """hdu1175 -- solution.cpp

After -- comes any command, or one .cpp, .c, .java, .js or .py file. Flags after a file that is
compiled go to the compiler."""
_SEARCH = f"how long to search (default: {SEARCH_SECONDS}, or more for a slow program)"
_RUN = f"for one run (default: {TIME_LIMIT:g})"


@command(
    _EXAMPLE,
    together(flags.JSON, flags.ENCODING, PROBLEM, command=[]),  # The command is what follows --.
    argument("--input", metavar="FILE", help="use this input instead of generated cases"),
    argument(
        "--output", metavar="FILE", help="compare this saved output instead of running a program"
    ),
    argument("--seconds", type=flags.seconds, metavar="S", help=_SEARCH),
    number("--cases", "N", "search this many cases, however long that takes"),
    argument("--time-limit", type=flags.seconds, default=TIME_LIMIT, metavar="S", help=_RUN),
    argument("--save", metavar="DIR", help="keep the input, both outputs and the report here"),
)
def check(options: Options) -> int:
    """Find an input on which your program is wrong."""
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


def _check_usage(options: Options) -> None:
    if bool(options.command) == bool(options.output):
        raise InputError("give either a program after --, or --input FILE with --output FILE")
    if options.output and not options.input:
        raise InputError("--output needs --input, the file that it is the answer to")
    if options.save and os.path.exists(options.save) and not os.path.isdir(options.save):
        raise InputError(f"{options.save}: this is a file; --save needs a folder")
    if options.cases is not None:
        whole_number(options.cases, "--cases", 1, 10**9)


def _checked(options: Options, format: Format, progress: Progress) -> Transcript:
    def tell(lines: list[str], next_stage: str) -> None:
        progress.wipe(desc=next_stage)
        if lines and not options.json:
            say("\n".join(lines))

    how = program_checking.Options(options.seed, options.seconds, options.cases, options.time_limit)
    cases: list[Args] = []
    if options.input:
        with reading(options.input) as stream:
            cases = format.read(stream, options.encoding)
            if not cases:
                raise InputError("the input holds no case, so nothing would be checked")
    if not options.output:
        return check_program(format, options.command, cases, how, tell, progress.advance)
    with reading(options.output) as stream:
        output = stream.read(MAX_FILE + 1)
        if len(output) > MAX_FILE:
            raise InputError(f"the output is too large; the limit is {MAX_FILE:,} bytes")
    return check_output(format, cases, output, options.encoding, how, tell)


def _save(options: Options, transcript: Transcript) -> Path:
    folder = unused_folder(Path(options.save))
    save(transcript.as_json(_replay(options, transcript, folder)), folder)
    return folder


def _replay(options: Options, transcript: Transcript, folder: Path | None) -> str:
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
