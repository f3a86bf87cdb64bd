"""Small changes to a worked solution: to its source, or to the model that it builds."""

import ast
import copy
import inspect
import textwrap

from ortools.sat.python.cp_model import Domain

_TIGHTER = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_BOUNDED = {"new_int_var": (0, 1), "variables": (None, 2)}  # The places of the two bounds.


def defined(source):
    """As if pasted into an empty notebook."""
    names = {}
    exec(compile(source, "<cell>", "exec"), names)
    return [value for value in names.values() if inspect.isfunction(value)][-1]


def source_mutants(function):
    """Each mutant, by a name that says what changed."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    mutants = {}
    for node in ast.walk(tree):
        for replacement in _changes(node):
            name = f"{_first_line(node)}  ->  {_first_line(replacement)}"
            while name in mutants:
                name += " again"
            # A copy takes what its memo holds for a node in place of that node.
            mutants[name] = ast.unparse(copy.deepcopy(tree, {id(node): replacement}))
    return mutants


def _first_line(node):
    return ast.unparse(node).splitlines()[0]


def _with(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def _changes(node):
    match node:
        case ast.Expr(value=ast.Call()):  # A constraint, an edge or a step is dropped.
            yield ast.Pass()
        case ast.Call(func=ast.Attribute(attr=name), args=args) if name in _BOUNDED:
            low, high = _BOUNDED[name]
            bounds = [(high, ast.BinOp(args[high], ast.Sub(), ast.Constant(1)))]
            if _first_line(args[high]) not in ("1", "2"):
                bounds.append((high, ast.Constant(1)))
            if low is not None:
                bounds.append((low, ast.BinOp(args[low], ast.Add(), ast.Constant(1))))
            for place, bound in bounds:
                yield _with(node, args=[*args[:place], bound, *args[place + 1 :]])
        case ast.Call(func=ast.Attribute(attr="add"), args=[ast.Compare(ops=[ast.Eq()]) as equal]):
            for sign in (ast.LtE(), ast.GtE()):
                yield _with(node, args=[_with(equal, ops=[sign])])
        case ast.Call(func=ast.Attribute(attr="add_exactly_one") as method):
            yield _with(node, func=_with(method, attr="add_at_most_one"))
        case ast.Call(func=ast.Name(id="range"), args=[*start, end]):
            yield _with(node, args=[*start, ast.BinOp(end, ast.Sub(), ast.Constant(1))])
        case ast.Compare(ops=signs):
            for place, sign in enumerate(signs):
                if type(sign) in _TIGHTER:
                    other = _TIGHTER[type(sign)]()
                    yield _with(node, ops=[*signs[:place], other, *signs[place + 1 :]])
        case ast.BoolOp(values=conditions):
            for place in range(len(conditions)):
                yield _with(node, values=conditions[:place] + conditions[place + 1 :])
        case ast.comprehension(ifs=[_, *_]):
            yield _with(node, ifs=[])


def model_mutants(cp):
    """To drop one constraint, or to tighten one bound of one variable."""
    drops = [("drop", index) for index in range(len(cp.proto.constraints))]
    variables = range(len(cp.proto.variables))
    return [drops, [("lower", v) for v in variables], [("upper", v) for v in variables]]


def mutate(cp, changes):
    """In place, so that the model's variables stay its own."""
    for kind, index in changes:
        if kind == "drop" and index < len(cp.proto.constraints):
            constraint = cp.proto.constraints[index]
            if not constraint.has_interval():  # Other constraints name an interval.
                constraint.copy_from(type(constraint)())
                constraint.bool_and.literals.clear()
        elif kind != "drop" and index < len(cp.proto.variables):
            domain = Domain.from_flat_intervals(list(cp.proto.variables[index].domain))
            low, high = domain.min(), domain.max()
            kept = Domain(low + 1, high) if kind == "lower" else Domain(low, high - 1)
            if low < high:
                variable = cp.get_int_var_from_proto_index(index)
                variable.with_domain(domain.intersection_with(kept))
