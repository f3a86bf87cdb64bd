"""Mahjong hands and Lianliankan boards, as readable models and as fast native solvers.

>>> from meldpath import mahjong
>>> mahjong.waits("23m456p789s11155z")
(Tile('1m'), Tile('4m'))
"""

from meldpath.core.errors import InputError, SolveTimeout

__version__ = "0.2.0"

__all__ = [
    "InputError",
    "SolveTimeout",
    "classroom",
    "crosscheck",
    "lianliankan",
    "mahjong",
    "models",
]

TYPE_CHECKING = False  # Importing typing would slow every `meldpath judge`.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loads each subpackage on first use."""
        if name in __all__:
            __import__(f"{__name__}.{name}")
            return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
