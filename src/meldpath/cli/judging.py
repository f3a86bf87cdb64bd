"""The subcommands that read and write the judges' formats."""

from argparse import Namespace

from meldpath import judges
from meldpath.cli.streams import Input, write_bytes


def judge(options: Namespace) -> int:
    with Input(options.file) as stream:
        judges.judge(options.problem, stream, write_bytes, options.backend)
    return 0


def generate(options: Namespace) -> int:
    from meldpath.crosscheck import judge_cases

    problem = judges.problem_named(options.problem)
    limits = options.small_only, options.same_cell
    cases = judge_cases.generate(problem, options.seed, options.cases, options.family, *limits)
    if options.expected:
        lines = (line for n, case in enumerate(cases, 1) for line in problem.output(n, case))
        with open(options.expected, "w", encoding="ascii", newline="\n") as file:
            file.writelines(line + "\n" for line in lines)
    write_bytes(problem.write(cases).encode())
    return 0
