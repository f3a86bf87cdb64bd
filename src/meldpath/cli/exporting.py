"""The subcommands that write a formulation for another solver: `export` and `export-board`."""

from dataclasses import replace
from functools import partial
from typing import Any

from meldpath import lianliankan, mahjong
from meldpath.cli.arguments import Argument, Options, argument, command, number, switch, together
from meldpath.cli.board_input import BOARD, board_from, cell_from
from meldpath.cli.hand_input import HAND, RULES, hand_from
from meldpath.cli.scoring import SITUATION, SITUATION_NAMES, win_from
from meldpath.cli.streams import say
from meldpath.cli.waiting import waiting
from meldpath.core.errors import InputError

_HAND_MODELS = ["counts", "shanten", "slots", "unordered-slots", "table", "automaton", "score"]
_BOARD_MODELS = ["clearing", "rounds", "gravity", "circuit"]
_ENDS = "R1", "C1", "R2", "C2"
_FORMATS = ["minizinc", "dimacs", "lp", "mps", "latex"]


def _export_flags(models: list[str]) -> Argument:
    words = f"the formulation (default: {models[0]})"
    return together(
        argument("--model", choices=models, default=models[0], help=words),
        argument("--format", choices=_FORMATS, default="lp", help="(default: lp)"),
        switch("--no-objective", "ask for any solution, as DIMACS must"),
    )


_EXAMPLE = "11122233344455m --model automaton --format minizinc"


@command(_EXAMPLE, HAND, RULES, _export_flags(_HAND_MODELS), SITUATION)
def export(options: Options) -> None:
    """A model of a hand, for other solvers."""
    if options.model == "score":
        from meldpath.models.scoring.score import ScoreModel

        model = ScoreModel(**win_from(options))
        model.cp.name = str(model.hand)
        return _write(model.cp, options)
    if options.given(*SITUATION_NAMES):
        raise InputError("--tile and the other flags about a win go with --model score")
    if options.model not in ("counts", "shanten") and not options.presets:
        options.presets = [mahjong.STANDARD]  # These models know only melds and a pair.
    hand, rules = hand_from(options), options.rules
    from meldpath.models.hand import automaton, counts, shanten, slots, table

    formulations: dict[str, Any] = {
        "counts": counts.HandModel,
        "shanten": shanten.ShantenModel,
        "slots": slots.SlotModel,
        "unordered-slots": partial(slots.SlotModel, break_symmetry=False),
        "table": table.TableModel,
        "automaton": automaton.AutomatonModel,
    }
    cp = formulations[options.model](hand, rules=rules).cp
    cp.name = str(hand)
    _write(cp, options)


@command(
    "board.txt --model circuit --link 1 1 3 4 --format minizinc",
    BOARD,
    _export_flags(_BOARD_MODELS),
    number("--link", _ENDS, "for the circuit model: the two cells, counted from 1", nargs=4),
)
def export_board(options: Options) -> None:
    """A model of a board, for other solvers."""
    if (options.model == "circuit") != (options.link is not None):
        raise InputError("--model circuit and --link R1 C1 R2 C2 go together")
    board, rules = board_from(options), options.rules
    with waiting("building the model"):
        cp = _board_model(board, rules, options)
    _write(cp, options)


def _board_model(board: lianliankan.Board, rules: lianliankan.Rules, options: Options) -> Any:
    from meldpath.models.board import circuit, clearing, gravity

    if options.model == "circuit":
        a, b = cell_from(board, *options.link[:2]), cell_from(board, *options.link[2:])
        return circuit.CircuitModel(board, a, b, rules=rules).cp
    if options.model == "gravity":
        if "rule_gravity" not in options:
            rules = replace(rules, gravity="down")
        return gravity.GravityModel(board, rules=rules).cp
    if rules.gravity:
        raise InputError(f"--model {options.model} has no gravity; use --model gravity")
    model = clearing.ClearingModel(board, rules=rules)
    return model.with_makespan() if options.model == "rounds" else model.cp


def _write(cp: Any, options: Options) -> None:
    from meldpath.lab.export import export as written

    if options.no_objective:
        cp.clear_objective()
    elif options.format == "dimacs" and cp.has_objective():
        raise InputError("DIMACS cannot say an objective; add --no-objective")
    with waiting("exporting"):
        text = written(cp, options.format)
    say(text, end="")
