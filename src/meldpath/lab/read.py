"""The one reader of a CpModel's proto. A field that it does not know is an error, never skipped."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.fields import Fields
from meldpath.lab.parts import Constraint, Domain, Literal, Model, Sum, Variable

_BOOLEAN: dict[str, Any] = {
    "bool_or": "or",
    "bool_and": "and",
    "bool_xor": "xor",
    "at_most_one": "at_most_one",
    "exactly_one": "exactly_one",
}
_ARITHMETIC: dict[str, Any] = {
    "lin_max": "max",
    "int_prod": "product",
    "int_div": "div",
    "int_mod": "mod",
}


def read(cp: CpModel) -> Model:
    """
    >>> cp = CpModel()
    >>> _ = cp.add(3 * cp.new_int_var(0, 9, "x") == 12)
    >>> read(cp).constraints[0].statement
    Linear(sum=Sum(terms=((0, 3),), constant=0), domain=((12, 12),))
    """
    proto = Fields(cp.proto, cp_model_pb2.CpModelProto.DESCRIPTOR)
    variables = tuple(map(_variable, proto.take("variables")))
    reader = _Reader(len(variables), proto.take("constraints"))
    goal = proto.take("objective", None) or proto.take("floating_point_objective", None)
    model = Model(
        name=proto.take("name", ""),
        variables=variables,
        constraints=tuple(map(reader.constraint, range(len(reader.unread)))),
        objective=goal and reader.objective(goal),
        assumptions=reader.literals(proto.take("assumptions")),
        hints=reader.hints(proto.take("solution_hint", None)),
        strategies=tuple(map(reader.strategy, proto.take("search_strategy"))),
    )
    proto.require_all_read()
    return model


def read_objective(cp: CpModel) -> parts.Objective:
    """Of a model that has one. This is much quicker than all of the model."""
    kind = "objective" if cp.proto.has_objective() else "floating_point_objective"
    descriptor = cp_model_pb2.CpModelProto.DESCRIPTOR.fields_by_name[kind].message_type
    reader = _Reader(len(cp.proto.variables), [])
    return reader.objective(Fields(getattr(cp.proto, kind), descriptor))


def _variable(variable: Fields) -> Variable:
    return Variable(variable.take("name", ""), _domain(variable.take("domain")))


def _domain(ends: list[int]) -> Domain:
    return tuple(_together(ends[::2], ends[1::2]))


def _together(*columns: Any) -> list[Any]:
    if len({len(column) for column in columns}) > 1:
        raise InputError("lists that belong together differ in length")
    return list(zip(*columns))


def _exact(number: float) -> float:
    return int(number) if number % 1 == 0 else number


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class _Reader:
    def __init__(self, variable_count: int, constraints: list[Fields]) -> None:
        self.variable_count = variable_count
        self.unread = constraints
        self.constraints: dict[int, Constraint] = {}

    def literal(self, reference: int) -> Literal:
        """A negative reference is the negation of the variable ~reference."""
        variable = ~reference if reference < 0 else reference
        if variable >= self.variable_count:
            raise InputError(f"there is no variable {variable}; is it of another model?")
        return Literal(variable, negated=reference < 0)

    def literals(self, references: list[int]) -> tuple[Literal, ...]:
        return tuple(map(self.literal, references))

    def term(self, reference: int, factor: Any) -> tuple[int, Any]:
        literal = self.literal(reference)
        return literal.variable, -factor if literal.negated else factor

    def terms(self, message: Fields) -> tuple[tuple[int, Any], ...]:
        pairs = _together(message.take("vars"), message.take("coeffs"))
        return tuple(self.term(reference, factor) for reference, factor in pairs)

    def sum(self, message: Fields | None) -> Sum:
        if message is None:
            return Sum(())
        return Sum(self.terms(message), message.take("offset", 0))

    def sums(self, messages: list[Fields]) -> tuple[Sum, ...]:
        return tuple(map(self.sum, messages))

    def lone(self, references: list[int]) -> tuple[Sum, ...]:
        return tuple(Sum((self.term(reference, 1),)) for reference in references)

    def items(self, message: Fields) -> tuple[Sum, ...]:
        return self.sums(message.take("exprs"))

    def constraint(self, index: int) -> Constraint:
        """Each is read once, though a scheduling constraint may ask for an interval early."""
        if index not in self.constraints:
            message = self.unread[index]
            with _at(f"constraint {index}"):
                name = message.take("name", "")
                only_if = self.literals(message.take("enforcement_literal"))
                kind = next(iter(message.unread), "bool_and")  # A cleared one asks for nothing.
                statement = self.statement(kind, message.take(kind, message))
                message.require_all_read()
            self.constraints[index] = Constraint(kind, name, only_if, statement)
        return self.constraints[index]

    def statement(self, kind: str, body: Fields) -> parts.Statement:
        if kind in _BOOLEAN:
            return parts.Boolean(_BOOLEAN[kind], self.literals(body.take("literals")))
        if kind in _ARITHMETIC:
            return self.arithmetic(_ARITHMETIC[kind], body)
        match kind:
            case "linear":
                return parts.Linear(self.sum(body), _domain(body.take("domain")))
            case "all_diff":
                return parts.AllDifferent(self.items(body))
            case "element":
                index, target = body.take("linear_index", None), body.take("linear_target", None)
                return parts.Element(self.sum(index), self.items(body), self.sum(target))
            case "table":
                return self.table(body)
            case "automaton":
                return self.automaton(body)
            case "circuit" | "routes":
                arcs = _together(body.take("tails"), body.take("heads"), body.take("literals"))
                return parts.Circuit(
                    tuple(parts.Arc(tail, head, self.literal(taken)) for tail, head, taken in arcs),
                    multiple=kind == "routes",
                )
            case "inverse":
                forward, backward = body.take("f_direct"), body.take("f_inverse")
                return parts.Inverse(self.lone(forward), self.lone(backward))
            case "reservoir":
                return self.reservoir(body)
            case "interval":
                start, size, end = (body.take(name, None) for name in ("start", "size", "end"))
                return parts.Interval(self.sum(start), self.sum(size), self.sum(end))
            case "no_overlap":
                return parts.NoOverlap(self.tasks(body.take("intervals")))
            case "no_overlap_2d":
                across, down = body.take("x_intervals"), body.take("y_intervals")
                _together(across, down)
                return parts.NoOverlap2D(self.tasks(across), self.tasks(down))
            case "cumulative":
                tasks, demands = self.tasks(body.take("intervals")), self.sums(body.take("demands"))
                _together(tasks, demands)
                return parts.Cumulative(tasks, demands, self.sum(body.take("capacity", None)))
        raise InputError(f"meldpath does not know the field ConstraintProto.{kind}")

    def arithmetic(self, operator: Any, body: Fields) -> parts.Arithmetic:
        target, arguments = self.sum(body.take("target", None)), self.items(body)
        if operator == "max" and target.terms and all(factor < 0 for _, factor in target.terms):
            # CP-SAT stores y = min(a, b) as -y = max(-a, -b).
            opposites = tuple(parts.total([argument], [-1]) for argument in arguments)
            return parts.Arithmetic("min", parts.total([target], [-1]), opposites)
        return parts.Arithmetic(operator, target, arguments)

    def table(self, body: Fields) -> parts.Table:
        items, cells = self.items(body), body.take("values")
        if cells and not items:
            raise InputError("a table has rows but no columns")
        columns = [cells[column :: len(items)] for column in range(len(items))]
        return parts.Table(items, tuple(_together(*columns)), body.take("negated", False))

    def automaton(self, body: Fields) -> parts.Automaton:
        transitions = _together(
            body.take("transition_tail"),
            body.take("transition_label"),
            body.take("transition_head"),
        )
        start, accepting = body.take("starting_state", 0), tuple(body.take("final_states"))
        return parts.Automaton(self.items(body), start, accepting, tuple(transitions))

    def reservoir(self, body: Fields) -> parts.Reservoir:
        times, changes = self.sums(body.take("time_exprs")), self.sums(body.take("level_changes"))
        conditions: list[tuple[Literal, ...]]
        conditions = [(active,) for active in self.literals(body.take("active_literals"))]
        events = _together(times, changes, conditions or [()] * len(times))
        least, most = body.take("min_level", 0), body.take("max_level", 0)
        return parts.Reservoir(tuple(parts.Event(*event) for event in events), least, most)

    def tasks(self, indices: list[int]) -> tuple[parts.Task, ...]:
        return tuple(map(self.task, indices))

    def task(self, index: int) -> parts.Task:
        if index in self.constraints or (
            0 <= index < len(self.unread) and "interval" in self.unread[index]
        ):
            constraint = self.constraint(index)
            if isinstance(constraint.statement, parts.Interval):
                return parts.Task(constraint.statement, constraint.only_if)
        raise InputError(f"constraint {index} is not an interval; is that of another model?")

    def objective(self, goal: Fields) -> parts.Objective:
        # CP-SAT minimises a whole sum, and reports it times a scale, which is -1 to maximise.
        scale = _exact(goal.take("scaling_factor", 1))
        maximise = goal.take("maximize", scale < 0)
        with _at("the objective"):
            terms = tuple((x, _exact(scale * factor)) for x, factor in self.terms(goal))
        return parts.Objective(maximise, terms, _exact(scale * goal.take("offset", 0)))

    def hints(self, hint: Fields | None) -> tuple[tuple[int, int], ...]:
        if hint is None:
            return ()
        pairs = _together(hint.take("vars"), hint.take("values"))
        return tuple(self.term(reference, value) for reference, value in pairs)

    def strategy(self, strategy: Fields) -> parts.Strategy:
        variable_order = strategy.take("variable_selection_strategy", cp_model.CHOOSE_FIRST)
        value_order = strategy.take("domain_reduction_strategy", cp_model.SELECT_MIN_VALUE)
        return parts.Strategy(self.items(strategy), variable_order.name, value_order.name)
