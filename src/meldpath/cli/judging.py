"""The subcommands that read and write the judges' formats."""

from argparse import ArgumentParser, Namespace

from meldpath import judges
from meldpath.cli.arguments import (
    STANDARD_INPUT,
    Commands,
    add_command,
    backend_flag,
    seed_flag,
)
from meldpath.cli.streams import Input, write_bytes, write_file


def add_commands(commands: Commands) -> None:
    parents = [problem_argument(), backend_flag("cpsat", "graph")]
    summary = "answer an online judge's input"
    command = add_command(commands, "judge", judge, summary, "hdu4431 input.txt", parents)
    command.add_argument("file", nargs="?", default="-", metavar="FILE", help=STANDARD_INPUT)

    parents = [problem_argument(), case_flags()]
    summary = "legal input for a judge's problem"
    example = "hdu1175 --seed 1 --cases 20"
    command = add_command(commands, "generate", generate, summary, example, parents)
    command.add_argument("--cases", type=int, default=10, metavar="N", help="(default: 10)")
    command.add_argument(
        "--family", metavar="NAME", help="one family of cases; a wrong name lists them"
    )
    command.add_argument(
        "--expected", metavar="FILE", help="also write the right output to this file"
    )


def problem_argument() -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "problem",
        type=str.lower,
        choices=judges.PROBLEMS,
        metavar="PROBLEM",
        help=", ".join(judges.PROBLEMS),
    )
    return parent


def case_flags() -> ArgumentParser:
    """Which cases are generated."""
    parent = seed_flag()
    parent.add_argument("--small-only", action="store_true", help="keep boards within 10x10")
    parent.add_argument(
        "--same-cell",
        action="store_true",
        help="ask about the same cell twice, and require that it does not link",
    )
    return parent


def judge(options: Namespace) -> int:
    with Input(options.file) as stream:
        judges.judge(options.problem, stream, write_bytes, options.backend)
    return 0


def generate(options: Namespace) -> int:
    from meldpath.crosscheck.programs import judge_cases

    problem = judges.problem_named(options.problem)
    limits = options.small_only, options.same_cell
    cases = judge_cases.generate(problem, options.seed, options.cases, options.family, *limits)
    if options.expected:
        lines = (line for n, case in enumerate(cases, 1) for line in problem.output(n, case))
        write_file(options.expected, "".join(line + "\n" for line in lines))
    write_bytes(problem.write(cases).encode())
    return 0
