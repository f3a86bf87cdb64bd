"""The flags that say how to read the user's input. Each function returns a parent parser."""

from argparse import ArgumentParser


def encoding_flag() -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "--encoding", metavar="NAME", help="of the input, such as cp1252 (default: detected)"
    )
    return parent
