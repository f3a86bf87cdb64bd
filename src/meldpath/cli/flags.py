"""The flags that several subcommands take."""

from meldpath.cli.arguments import Argument, argument, number, switch, together


def backend(*choices: str) -> Argument:
    words = "the solver (default: native, if built)"
    return argument("--backend", choices=["auto", "native", *choices], default="auto", help=words)


def seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError
    return float(text)


STANDARD_INPUT = "- or none reads standard input"
ENCODING = argument(
    "--encoding", metavar="NAME", help="of the input, such as cp1252 (default: detected)"
)
JSON = switch("--json", "print one JSON object")
OUTPUT = together(
    JSON, argument("--svg", metavar="FILE", help="also draw the result into this file")
)
SEED = number("--seed", "S", "(default: 0)", default=0)
TIME_LIMIT = argument(
    "--time-limit", type=seconds, metavar="S", help="give up after this many seconds"
)
