"""Why a hand does not win: a minimal set of balance equations that cannot hold together."""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from meldpath.core.arguments import Deadline
from meldpath.core.tiles import Tile
from meldpath.lab.search import run
from meldpath.models.hand.counts import HandModel


class CoreModel(HandModel):
    """The hand model with a switch on each tile's balance equation."""

    def add_balance(self) -> None:
        self.switch = self.variables("switch", self.rules.kinds, 1)
        for t, switch in self.switch.items():
            self.cp.add(self.used(t) == self.held(t)).only_enforce_if(switch)

    def conflict(self, tiles: Sequence[Tile], deadline: Deadline) -> list[Tile] | None:
        """Some of these tiles whose equations conflict, or None if all of them can hold."""
        self.cp.clear_assumptions()
        self.cp.add_assumptions([self.switch[t] for t in tiles])
        solver, status = run(self.cp, deadline, cp_model_presolve=False)
        if status == cp_model.UNKNOWN:
            raise deadline.timeout()
        if status != cp_model.INFEASIBLE:
            return None
        blamed = set(solver.sufficient_assumptions_for_infeasibility())
        return [t for t in tiles if self.switch[t].index in blamed]

    def minimal_core(self, among: Sequence[Tile], deadline: Deadline) -> tuple[Tile, ...]:
        """CP-SAT's conflict need not be minimal, so try it without each tile in turn."""
        core = self.conflict(among, deadline) or []
        for tile in among:
            if tile in core:
                smaller = self.conflict([t for t in core if t != tile], deadline)
                if smaller is not None:
                    core = smaller
        return tuple(core)
