"""Packs a user's function, with all that it refers to, for a worker that is not a fork.

cloudpickle does the most of it. CP-SAT's objects go by way of their model's text.
"""

import functools
import io
import operator
import sys
from typing import Any

import cloudpickle

from meldpath.core.errors import InputError

_CACHED = type(functools.cache(abs))


def dumps(value: Any) -> bytes:
    file = io.BytesIO()
    try:
        _Packer(file).dump(value)
    except Exception as error:
        raise InputError(
            f"your function uses something that cannot be sent to another process ({error}); "
            "make that inside the function, or pass time_limit=None to run it in this one"
        ) from None
    return file.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, _CACHED) and thing.__module__ == "__main__":
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if "ortools.sat.python.cp_model" in sys.modules and not isinstance(thing, type):
            reduced = _reduced(thing)
            if reduced:
                return reduced
        return super().reducer_override(thing)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _reduced(thing: Any) -> Any:
    from ortools.sat.python import cp_model
    from ortools.sat.python import cp_model_helper as helper

    match thing:
        case helper.CpModelProto():
            return _proto, (str(thing),)
        case cp_model.CpModel():
            return cp_model.CpModel, (thing.proto,)
        case cp_model.IntVar() | cp_model.IntervalVar():
            return type(thing), (thing.model_proto, thing.index)
        case helper.NotBooleanVariable():
            return operator.invert, (~thing,)
        case cp_model.LinearExpr():
            flat = (helper.FlatIntExpr if thing.is_integer() else helper.FlatFloatExpr)(thing)
            return _sum, (flat.vars, flat.coeffs, flat.offset)
        case cp_model.Domain():
            return _domain, (thing.flattened_intervals(),)
    return None


def _proto(text: str) -> Any:
    from ortools.sat.python.cp_model_helper import CpModelProto

    proto = CpModelProto()
    proto.parse_text_format(text)
    return proto


def _sum(variables: list[Any], factors: list[Any], constant: Any) -> Any:
    return sum(map(operator.mul, variables, factors)) + constant


def _domain(ends: list[int]) -> Any:
    from ortools.sat.python.cp_model import Domain

    return Domain.from_flat_intervals(ends)
