"""Table files, which the command reads and writes too."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._batches import Safes, batches
from ._safe import Safe
from ._types import Code, FilePath


def build(path: FilePath, safes: Safes, *, append: bool = False, replace: bool = False) -> None:
    """Writes a table file with the distances of every safe, on all cores.

    `safes` maps names to safes, or is an iterable of cases or of (name, safe) pairs. `append` keeps
    what the file has, and with `replace` a name that it has gets its new safe. The file changes in
    one step at the end, so an error or Ctrl-C leaves it as it was.

    >>> build("tables.nst", {"free": Safe()})
    >>> build("tables.nst", {"detour": Safe(["0001"])}, append=True)
    >>> list(Oracle("tables.nst"))
    ['free', 'detour']
    """
    if replace and not append:
        raise ValueError("replace=True needs append=True")
    _native.build(os.fsdecode(path), batches(safes, needs_names=True), bool(append), bool(replace))


class Oracle(Mapping[str, Safe]):
    """A table file, as a read-only mapping from its names to safes that answer from it.

    The file is mapped into memory, not read. The oracle and its safes keep seeing it as it was,
    even after it is deleted or `build` replaces it. Never write into it in place, as `cp` does.
    A pickled oracle holds only the path.

    >>> build("tables.nst", {"detour": Safe(["0001"])})
    >>> oracle = Oracle("tables.nst")
    >>> oracle
    <Oracle of 'tables.nst', names: 1>
    >>> oracle["detour"].turns("0002")
    4
    """

    __slots__ = ("_absolute", "_native", "_path")

    def __init__(self, path: FilePath) -> None:
        self._path = os.fsdecode(path)
        self._absolute = os.path.abspath(self._path)
        self._native = _native.Oracle(self._path)

    def __getitem__(self, name: str) -> Safe:
        if not isinstance(name, str):
            raise KeyError(name)
        try:
            return Safe._of(self._native.named(name))
        except UnicodeEncodeError:
            raise KeyError(name) from None

    def turns(self, names: Iterable[str] | str, targets: Iterable[Code]) -> NDArray[np.int32]:
        """The fewest turns to each target in the safe named beside it, or -1.

        They may be two columns of a data frame, or one name may stand for all the targets.

        >>> build("tables.nst", {"detour": Safe(["0001"]), "free": Safe()})
        >>> Oracle("tables.nst").turns(["detour", "free"], ["0002", "0002"])
        array([4, 2], dtype=int32)
        """
        if isinstance(targets, str):
            raise TypeError("found one target, expected a column of them")
        codes = _column(targets)
        sets = list(repeat(names, len(codes))) if isinstance(names, str) else _column(names)
        if len(sets) != len(codes):
            raise ValueError(f"found {len(sets):,} names for {len(codes):,} targets")
        turns, step = np.empty(len(codes), np.int32), _arrays.CHUNK_CODES
        for rows in (slice(first, first + step) for first in range(0, len(codes), step)):
            turns[rows] = self._native.turns(sets[rows], codes[rows])
        return turns

    def __iter__(self) -> Iterator[str]:
        return iter(self._native.names())

    def __len__(self) -> int:
        return len(self._native)

    def __reduce__(self) -> tuple[type["Oracle"], tuple[str]]:
        return type(self), (self._absolute,)

    def __repr__(self) -> str:
        return f"<Oracle of {self._path!r}, names: {len(self):,}>"


def _column(given: Iterable[Any]) -> list[Any]:
    return list(_arrays.as_array(given).tolist() if _arrays.is_array(given) else given)
