"""Several starts or targets, and costs, as Python gives them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._types import Code

Codes: TypeAlias = Code | Iterable[Code]
Costs: TypeAlias = str | Iterable[SupportsFloat]


@dataclass(frozen=True, slots=True)
class Route:
    """A best way, as `Safe.nearest` finds it. Without costs, `cost` equals `turns`.

    >>> route = Safe().nearest(["0002", "5555"])
    >>> route.start, route.target, route.turns
    ('0000', '0002', 2)
    """

    turns: int
    cost: float
    path: list[str]

    @property
    def start(self) -> str:
        """The start that it leaves from."""
        return self.path[0]

    @property
    def target(self) -> str:
        """The target that it reaches."""
        return self.path[-1]


def is_slots(given: object) -> bool:
    """Whether this is meant as one code, and not as several."""
    if not isinstance(given, Sequence) or not given:
        return given == ()
    return not isinstance(given[0], Iterable)


def selection(lock: _native.Lock, given: Any, name: str) -> _native.Selection:
    """Reads a code, a pattern, any collection of those, or a mask."""
    if isinstance(given, str):
        return _native.Selection.parse(lock, given)
    if _arrays.is_array(given) or _holds_bools(given):
        array, shape = _arrays.as_array(given), tuple(lock.slots)
        if array.dtype.kind == "b":
            if array.shape != shape:
                raise ValueError(f"found a mask of shape {array.shape} as {name}, expected {shape}")
            return _native.Selection.from_bits(lock, _arrays.mask_bits(array))
        if array.dtype.kind in "iuf" and array.shape == shape and shape[-1] != len(shape):
            raise ValueError(f"found numbers shaped like the lock as {name}; a mask holds bools")
        return _native.Selection(lock, _arrays.array_chunks(array, len(shape))[1])
    is_one = isinstance(given, bytes) or not isinstance(given, Iterable) or is_slots(given)
    return _native.Selection(lock, _arrays.list_chunks([given] if is_one else given))


def starts_of(lock: _native.Lock, starts: Codes | None) -> _native.Selection | None:
    return None if starts is None else selection(lock, starts, "starts")


def _holds_bools(given: object) -> bool:
    """Whether these are nested lists of bools, which would otherwise pass for slots of 0 and 1."""
    while isinstance(given, (list, tuple)) and given:
        given = given[0]
    return isinstance(given, (bool, np.bool_)) or getattr(given, "dtype", None) == np.bool_


def numbers(lock: _native.Lock, given: Any) -> NDArray[np.uint32]:
    """The number of each code, in the shape in which they are given."""
    shape: tuple[int, ...] = (-1,)
    if _arrays.is_array(given):
        shape, chunks = _arrays.array_chunks(_arrays.as_array(given), len(lock.slots))
    elif isinstance(given, (str, bytes)) or not isinstance(given, Iterable) or is_slots(given):
        shape, chunks = (), _arrays.list_chunks([given])
    else:
        chunks = _arrays.list_chunks(given)
    return np.concatenate([np.zeros(0, np.uint32), *map(lock.numbers, chunks)]).reshape(shape)


def costs_text(costs: Costs | None) -> str | None:
    """Costs as the command takes them."""
    if costs is None or isinstance(costs, str):
        return costs
    if isinstance(costs, (bytes, set, frozenset, dict)) or not isinstance(costs, Iterable):
        found = type(costs).__name__
        raise TypeError(f"found {found}, expected costs: a number for each move, or 'length'")
    return ",".join(repr(float(cost)) for cost in costs)
