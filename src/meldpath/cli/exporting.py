"""The subcommands that write a formulation for another solver: `export` and `export-board`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from typing import Any

from meldpath import lianliankan, mahjong
from meldpath.cli.arguments import Commands, add_command
from meldpath.cli.boards import board_argument, board_from, cell_from
from meldpath.cli.hands import hand_argument, hand_from
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.cli.scoring import situation_flags, situation_from, win_from
from meldpath.cli.streams import say
from meldpath.cli.waiting import waiting
from meldpath.core.errors import InputError
from meldpath.core.hand_rules import PRESETS

_HAND_MODELS = ["counts", "shanten", "slots", "unordered-slots", "table", "automaton", "score"]
_BOARD_MODELS = ["clearing", "rounds", "gravity", "circuit"]


def add_commands(commands: Commands) -> None:
    add_command(
        commands,
        "export",
        export_hand,
        "a model of a hand, for other solvers",
        "11122233344455m --model automaton --format minizinc",
        [
            hand_argument(),
            rule_flags(mahjong.Rules, PRESETS),
            _export_flags(_HAND_MODELS),
            situation_flags(),
        ],
    )
    command = add_command(
        commands,
        "export-board",
        export_board,
        "a model of a board, for other solvers",
        "board.txt --model circuit --link 1 1 3 4 --format minizinc",
        [board_argument(), rule_flags(lianliankan.Rules), _export_flags(_BOARD_MODELS)],
    )
    command.add_argument(
        "--link",
        type=int,
        nargs=4,
        metavar=("R1", "C1", "R2", "C2"),
        help="for the circuit model: the two cells, counted from 1",
    )


def _export_flags(models: list[str]) -> ArgumentParser:
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "--model", choices=models, default=models[0], help=f"the formulation (default: {models[0]})"
    )
    parent.add_argument(
        "--format",
        choices=["minizinc", "dimacs", "lp", "mps", "latex"],
        default="lp",
        help="(default: lp)",
    )
    parent.add_argument(
        "--no-objective", action="store_true", help="ask for any solution, as DIMACS must"
    )
    return parent


def export_hand(options: Namespace) -> int:
    if options.model == "score":
        from meldpath.models.scoring.score import ScoreModel

        model = ScoreModel(**win_from(options))
        model.cp.name = str(model.hand)
        return _write(model.cp, options)
    if situation_from(options):
        raise InputError("--tile and the other flags about a win go with --model score")
    if options.model not in ("counts", "shanten") and not options.presets:
        options.presets = [mahjong.STANDARD]  # These models know only melds and a pair.
    hand, rules = hand_from(options), rules_from(options)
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
    return _write(cp, options)


def export_board(options: Namespace) -> int:
    if (options.model == "circuit") != (options.link is not None):
        raise InputError("--model circuit and --link R1 C1 R2 C2 go together")
    board, rules = board_from(options), rules_from(options)
    with waiting("building the model"):
        cp = _board_model(board, rules, options)
    return _write(cp, options)


def _board_model(board: lianliankan.Board, rules: lianliankan.Rules, options: Namespace) -> Any:
    from meldpath.models.board import circuit, clearing, gravity

    if options.model == "circuit":
        a, b = cell_from(board, *options.link[:2]), cell_from(board, *options.link[2:])
        return circuit.CircuitModel(board, a, b, rules=rules).cp
    if options.model == "gravity":
        if not hasattr(options, "rule_gravity"):
            rules = replace(rules, gravity="down")
        return gravity.GravityModel(board, rules=rules).cp
    if rules.gravity:
        raise InputError(f"--model {options.model} has no gravity; use --model gravity")
    model = clearing.ClearingModel(board, rules=rules)
    return model.with_makespan() if options.model == "rounds" else model.cp


def _write(cp: Any, options: Namespace) -> int:
    from meldpath.lab.export import export

    if options.no_objective:
        cp.clear_objective()
    elif options.format == "dimacs" and cp.has_objective():
        raise InputError("DIMACS cannot say an objective; add --no-objective")
    with waiting("exporting"):
        text = export(cp, options.format)
    say(text, end="")
    return 0
