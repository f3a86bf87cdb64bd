"""The subcommands that read and write the judges' formats."""

from meldpath import judges
from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, command, number
from meldpath.cli.overwriting import refuse_unless_answers
from meldpath.cli.problem_flags import PROBLEM, format_from
from meldpath.cli.streams import reading, write_bytes, write_file

_GENERATED_CASES = 10
_NAMES = ", ".join(judges.PROBLEMS)


@command(
    "hdu4431 input.txt",
    flags.backend("dfs", "cpsat", "graph"),
    flags.ENCODING,
    argument("problem", type=str.lower, choices=judges.PROBLEMS, metavar="PROBLEM", help=_NAMES),
    argument("file", nargs="?", default="-", metavar="FILE", help=flags.STANDARD_INPUT),
)
def judge(options: Options) -> None:
    """Answer an online judge's input."""
    with reading(options.file) as stream:
        judges.judge(options.problem, stream, write_bytes, options.backend, options.encoding)


@command(
    "hdu1175 --seed 1 --cases 20",
    PROBLEM,
    number("--cases", "N", f"(default: {_GENERATED_CASES})"),
    argument("--family", metavar="NAME", help="one family of cases; a wrong name lists them"),
    argument("--expected", metavar="FILE", help="also write the right output to this file"),
)
def generate(options: Options) -> None:
    """Legal input for a judge's problem, or test vectors for a question."""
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
