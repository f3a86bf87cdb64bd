"""Models that were not made for `trace`: the zoo, our formulations, and the worked solutions."""

from functools import partial
from itertools import chain

from ortools.sat.python import cp_model

from meldpath import SolveTimeout, lianliankan, mahjong, models
from meldpath.classroom import exercises, trace
from meldpath.lab.given import given
from tests.lab.zoo import ZOO

WINS, LOSES = "11122233344455m", "11223345566789m"
BOARD = [[1, 2, 0, 0], [0, 3, 3, 0], [0, 0, 2, 1]]

FORMULATIONS = {
    "HandModel": lambda: models.HandModel(WINS),
    "HandModel, no win": lambda: models.HandModel(LOSES),
    "ShantenModel": lambda: models.ShantenModel("1239m456p2378s15z"),
    "AutomatonModel": lambda: models.AutomatonModel(WINS),
    "TableModel": lambda: models.TableModel(WINS),
    "SlotModel": lambda: models.SlotModel(LOSES, rules=mahjong.STANDARD),
    "CircuitModel": lambda: models.CircuitModel(BOARD, (0, 0), (2, 3)),
    "ClearingModel": lambda: models.ClearingModel(lianliankan.deal(4, 4, seed=1)),
    "GravityModel": lambda: models.GravityModel(BOARD),
}


def worked(exercise):
    """The worked solution's model for the middle one of the exercise's inputs."""
    inputs = exercise.inputs(0) if callable(exercise.inputs) else exercise.inputs
    items = list(chain(*inputs.values()) if isinstance(inputs, dict) else inputs)
    item = items[len(items) // 2]
    return exercise.worked(*(item if isinstance(item, tuple) else [item]))


SETS = {
    "the zoo": {name: entry.build for name, entry in ZOO.items()},
    "our formulations": FORMULATIONS,
    "the worked solutions": {
        name: partial(worked, getattr(exercises, name))
        for name in exercises.__all__
        if getattr(exercises, name).returns in ("model", "optimum", "solutions")
    },
}


def finishes(model, time_limit):
    """Whether `trace` ends in time. CP-SAT must accept its solution, and agree with its verdict."""
    try:
        result = trace(model, time_limit=time_limit)
    except SolveTimeout as timeout:
        result = timeout.trace
    cp = given(model).cp.clone()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    if result.is_finished:
        assert (solver.solve(cp) == cp_model.OPTIMAL) == (result.solution is not None)
        assert result.best is None or result.best == round(solver.objective_value)
    if result.solution:
        for index, value in result.solution.items():
            cp.add(cp.get_int_var_from_proto_index(index) == value)
        assert solver.solve(cp) == cp_model.OPTIMAL
    return result.is_finished
