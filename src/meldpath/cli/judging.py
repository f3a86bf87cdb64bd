"""The subcommands that read and write the judges' formats."""

from argparse import Namespace

from meldpath import judges
from meldpath.cli.arguments import STANDARD_INPUT, Commands, add_command, backend_flag
from meldpath.cli.overwriting import refuse_unless_answers
from meldpath.cli.problem_flags import format_from, problem_flags
from meldpath.cli.reading_flags import encoding_flag
from meldpath.cli.streams import Input, write_bytes, write_file

_GENERATED_CASES = 10


def add_commands(commands: Commands) -> None:
    parents = [backend_flag("cpsat", "graph"), encoding_flag()]
    summary = "answer an online judge's input"
    command = add_command(commands, "judge", judge, summary, "hdu4431 input.txt", parents)
    command.add_argument(
        "problem",
        type=str.lower,
        choices=judges.PROBLEMS,
        metavar="PROBLEM",
        help=", ".join(judges.PROBLEMS),
    )
    command.add_argument("file", nargs="?", default="-", metavar="FILE", help=STANDARD_INPUT)

    summary = "legal input for a judge's problem, or test vectors for a question"
    example = "hdu1175 --seed 1 --cases 20"
    command = add_command(commands, "generate", generate, summary, example, problem_flags())
    command.add_argument("--cases", type=int, metavar="N", help=f"(default: {_GENERATED_CASES})")
    command.add_argument(
        "--family", metavar="NAME", help="one family of cases; a wrong name lists them"
    )
    command.add_argument(
        "--expected", metavar="FILE", help="also write the right output to this file"
    )


def judge(options: Namespace) -> int:
    with Input(options.file) as stream:
        judges.judge(options.problem, stream, write_bytes, options.backend, options.encoding)
    return 0


def generate(options: Namespace) -> int:
    from meldpath.crosscheck.formats.format import text_of

    if options.expected:
        refuse_unless_answers(options.expected, options.problem)
    format = format_from(options)
    count = options.cases
    if count is None:
        count = min(_GENERATED_CASES, format.most_cases or _GENERATED_CASES)
    cases = format.generate(options.seed, count, options.family)
    if options.expected:
        write_file(options.expected, text_of(format.expected(cases)))
    write_bytes(format.write_for_tests(cases).encode())
    return 0
