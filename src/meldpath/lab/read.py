"""The one reader of a CpModel's proto. A field that it does not know is an error, never skipped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.parts import ZERO, Constraint, Domain, Literal, Sum

# The fields whose numbers refer to variables, and those whose numbers refer to intervals.
REFERENCES = {"vars", "f_direct", "f_inverse"}
REFERENCES |= {"literals", "enforcement_literal", "active_literals", "assumptions"}
INTERVALS = {"intervals", "x_intervals", "y_intervals"}

_MODEL = cp_model_pb2.CpModelProto.DESCRIPTOR
_OPERATORS = {"lin_max": "max", "int_prod": "product", "int_div": "div", "int_mod": "mod"}

Take = Callable[..., Any]  # Hands out a field by its name, or else a default, which is at first ().


def read(cp: CpModel) -> parts.Model:
    """
    >>> cp = CpModel()
    >>> _ = cp.add(3 * cp.new_int_var(0, 9, "x") == 12)
    >>> read(cp).constraints[0].statement
    Linear(sum=Sum(terms=((0, 3),), constant=0), domain=((12, 12),))
    """
    model: parts.Model = Reader(cp).part("model", cp.proto, _MODEL)
    return model


def read_objective(cp: CpModel) -> parts.Objective:
    """Of a model that has one. This is much quicker than all of the model."""
    role = "objective" if cp.proto.has_objective() else "floating_point_objective"
    objective: parts.Objective = Reader(cp).field(role, getattr(cp.proto, role))
    return objective


@contextmanager
def explained(start: str) -> Iterator[None]:
    """Puts these words before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{start} {error}") from None


class Reader:
    """Reads from the inside out: the fields of a message are parts before the message is one."""

    def __init__(self, cp: CpModel) -> None:
        self.proto, self.variable_count = cp.proto, len(cp.proto.variables)
        self.constraint = cache(self._constraint)  # Many may ask for the same interval.

    def _constraint(self, index: int) -> Constraint:
        with explained(f"constraint {index}:"):
            constraint: Constraint = self.field("constraints", self.proto.constraints[index])
        return constraint

    def field(self, name: str, message: Any) -> Any:
        """A message from one of the model's own fields."""
        return self.part(name, message, _MODEL.fields_by_name[name].message_type)

    def part(self, role: str, message: Any, descriptor: Any) -> Any:
        """`role` is the field that holds the message, and `descriptor` describes its type."""
        unread = {}
        for name, is_repeated, inner_type in _layout(descriptor):
            if is_repeated:
                if members := getattr(message, name):
                    unread[name] = self.members(name, members, inner_type)
            elif not inner_type:
                if value := getattr(message, name):
                    unread[name] = value
            elif getattr(message, "has_" + name)():
                # Only now is it safe to look: asking for a message that is not there creates it.
                with explained("the objective:") if "objective" in name else nullcontext():
                    unread[name] = self.part(name, getattr(message, name), inner_type)

        def take(name: str, default: Any = ()) -> Any:
            return unread.pop(name, default)

        part: Any  # None if it is of no sort that we know. The message round it then says so.
        if descriptor.name == "LinearExpressionProto":
            part = Sum(_terms(take("vars"), take("coeffs")), take("offset", 0))
        elif role == "constraints":
            name, only_if = take("name", ""), take("enforcement_literal")
            # A cleared constraint has no kind, and asks for nothing.
            kind = next((name for name in unread if unread[name] is not None), "bool_and")
            part = Constraint(kind, name, only_if, take(kind, parts.Boolean("and", ())))
        else:
            part = _statement(role, take) or _setting(role, take)
        if unread and part is not None:
            raise InputError(f"meldpath does not know the field {descriptor.name}.{min(unread)}")
        return part

    def members(self, name: str, members: Any, inner_type: Any) -> tuple[Any, ...]:
        places = range(len(members))  # Iterating over the members themselves is much slower.
        if name == "constraints":
            return tuple(map(self.constraint, places))
        if inner_type:
            return tuple([self.part(name, members[i], inner_type) for i in places])
        convert = self.literal if name in REFERENCES else self.task if name in INTERVALS else None
        return tuple([convert(members[i]) if convert else members[i] for i in places])

    def literal(self, reference: int) -> Literal:
        """A negative reference is the negation of the variable ~reference."""
        variable = max(reference, ~reference)
        if variable >= self.variable_count:
            raise InputError(f"there is no variable {variable}; is it of another model?")
        return Literal(variable, negated=reference < 0)

    def task(self, index: int) -> parts.Task:
        constraints = self.proto.constraints
        if not (0 <= index < len(constraints) and constraints[index].has_interval()):
            raise InputError(f"constraint {index} is not an interval; is that of another model?")
        constraint: Any = self.constraint(index)
        return parts.Task(constraint.statement, constraint.only_if)


@cache
def _layout(descriptor: Any) -> list[tuple[str, bool, Any]]:
    return [(field.name, field.is_repeated, field.message_type) for field in descriptor.fields]


def _statement(kind: str, take: Take) -> parts.Statement | None:
    match kind:
        case "linear":
            return parts.Linear(
                Sum(_terms(take("vars"), take("coeffs"))), as_domain(take("domain"))
            )
        case "bool_or" | "bool_and" | "bool_xor" | "at_most_one" | "exactly_one":
            return parts.Boolean(kind.removeprefix("bool_"), take("literals"))
        case "lin_max" | "int_prod" | "int_div" | "int_mod":
            target, arguments = take("target", ZERO), take("exprs")
            if kind == "lin_max" and target.terms and all(k < 0 for _, k in target.terms):
                # CP-SAT stores y = min(a, b) as -y = max(-a, -b).
                return parts.Arithmetic("min", ZERO - target, tuple(ZERO - x for x in arguments))
            return parts.Arithmetic(_OPERATORS[kind], target, arguments)
        case "all_diff":
            return parts.AllDifferent(take("exprs"))
        case "element":
            place, target = take("linear_index", ZERO), take("linear_target", ZERO)
            return parts.Element(place, target, take("exprs"))
        case "table":
            items, cells = take("exprs"), take("values")
            if cells and not items:
                raise InputError("a table has rows but no columns")
            columns = [cells[column :: len(items)] for column in range(len(items))]
            return parts.Table(items, _together(*columns), take("negated", False))
        case "automaton":
            steps = _together(*(take(f"transition_{end}") for end in ("tail", "label", "head")))
            start, accepting = take("starting_state", 0), take("final_states")
            return parts.Automaton(take("exprs"), start, accepting, steps)
        case "circuit" | "routes":
            arcs = _together(take("tails"), take("heads"), take("literals"))
            return parts.Circuit(tuple(map(parts.Arc._make, arcs)), multiple=kind == "routes")
        case "inverse":
            both = [_terms(xs, [1] * len(xs)) for xs in (take("f_direct"), take("f_inverse"))]
            return parts.Inverse(*(tuple(Sum((term,)) for term in terms) for terms in both))
        case "reservoir":
            times = take("time_exprs")
            conditions = list(zip(take("active_literals"))) or [()] * len(times)
            events = map(parts.Event._make, _together(times, take("level_changes"), conditions))
            return parts.Reservoir(tuple(events), take("min_level", 0), take("max_level", 0))
        case "interval":
            return parts.Interval(take("start", ZERO), take("size", ZERO), take("end", ZERO))
        case "no_overlap":
            return parts.NoOverlap((take("intervals"),))
        case "no_overlap_2d":
            axes = take("x_intervals"), take("y_intervals")
            _together(*axes)
            return parts.NoOverlap(axes)
        case "cumulative":
            loads = _together(take("intervals"), take("demands"))
            return parts.Cumulative(loads, take("capacity", ZERO))
    return None


def _setting(role: str, take: Take) -> Any:
    """The parts that are not constraints."""
    match role:
        case "model":
            return parts.Model(
                take("name", ""),
                take("variables"),
                take("constraints"),
                take("objective", None) or take("floating_point_objective", None),
                take("assumptions"),
                take("solution_hint"),
                take("search_strategy"),
            )
        case "variables":
            return parts.Variable(take("name", ""), as_domain(take("domain")))
        case "objective" | "floating_point_objective":
            # CP-SAT minimises a whole sum, and reports it times a scale, which is -1 to maximise.
            scale = _exact(take("scaling_factor", 1))
            terms = _terms(take("vars"), [_exact(scale * factor) for factor in take("coeffs")])
            constant = _exact(scale * take("offset", 0))
            return parts.Objective(take("maximize", scale < 0), terms, constant)
        case "solution_hint":
            return _terms(take("vars"), take("values"))
        case "search_strategy":
            variable_order = take("variable_selection_strategy", cp_model.CHOOSE_FIRST)
            value_order = take("domain_reduction_strategy", cp_model.SELECT_MIN_VALUE)
            return parts.Strategy(take("exprs"), variable_order.name, value_order.name)
    return None


def _terms(references: Any, factors: Any) -> tuple[tuple[int, Any], ...]:
    """In a sum, a negative reference stands for the opposite of its variable."""
    return tuple([(x.variable, -k if x.negated else k) for x, k in _together(references, factors)])


def as_domain(ends: Any) -> Domain:
    return _together(ends[::2], ends[1::2])


def _together(*columns: Any) -> tuple[Any, ...]:
    if len(set(map(len, columns))) > 1:
        raise InputError("lists that belong together differ in length")
    return tuple(zip(*columns))


def _exact(number: float) -> float:
    return int(number) if number % 1 == 0 else number
