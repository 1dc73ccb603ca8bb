"""Cases that are read from files, or generated."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, overload

from . import _native
from ._batches import BATCH_CODES, BATCH_SAFES
from ._routes import Route
from ._safe import Safe
from ._tables import Oracle
from ._types import Code, FilePath, lock_of

_Format = Literal[
    "ninja", "uva", "leetcode", "jsonl", "csv", "codes", "grid", "map", "scen", "coordinates"
]


@dataclass(frozen=True, slots=True)
class Case:
    """A safe with its name and its target, which is "" if it was read without one.

    >>> case = Case("detour", Safe(["0001"]), "0002")
    >>> case.safe.turns(case.target)
    4
    """

    name: str
    safe: Safe
    target: str

    def route(self) -> Route | None:
        """The best way that the case asks for, or None if there is none.

        >>> Case("detour", Safe(["0001"]), "0002").route().turns
        4
        """
        return self.safe.nearest(self._target())

    def _target(self) -> str:
        if not self.target:
            raise ValueError(f"the case {self.name!r} has no target; `safe.nearest` takes one")
        return self.target


@dataclass(frozen=True, slots=True)
class RouteCase(Case):
    """A case with several starts or targets, or with costs, as a maze or a scenario may have.

    Its safe's start and its `target` are only the lowest of each, so ask for its `route`.

    >>> RouteCase("exits", Safe(), "0004", ["0000"], ["0004", "??9?"], None).route().target
    '0090'
    """

    starts: list[str]
    targets: list[str]
    costs: str | None

    def route(self) -> Route | None:
        """The best way from any of the starts to any of the targets, or None if there is none.

        >>> RouteCase("walk", Safe(lock="9s"), "8", ["0", "5"], ["8"], "0.5").route().cost
        1.5
        """
        return self.safe.nearest(self.targets or self._target(), self.starts, self.costs)


def _cases(found: Iterable[_native._Case]) -> list[Case]:
    return [
        RouteCase(name, Safe._of(safe), target or "", *ends)
        if ends
        else Case(name, Safe._of(safe), target or "")
        for name, safe, target, ends in found
    ]


def read(
    path: FilePath,
    *,
    lock: str | None = None,
    start: Code | None = None,
    format: _Format | None = None,
    targets: bool = True,
    tables: Oracle | None = None,
    walls: str | None = None,
    invert: bool = False,
    wrap: bool | str = False,
    moves: str | None = None,
    no_corner_cutting: bool = False,
    map: FilePath | None = None,
) -> list[Case]:
    """The cases of a file in any format that the command reads.

    The format is recognised unless it is given. `lock` and `start` hold for every case. Without
    `targets`, the file needs none, and may be a bare list of blockages. `tables` has the safes
    that rows name by `set`.

    A maze, a map, a PNG or a `.npy` is read as the command's flags `--walls`, `--invert`, `--wrap`,
    `--moves` and `--no-corner-cutting` say. `wrap` is True, or the letters of some axes, such as
    "B". `map` is the map of a scenario, if that is not beside it.

    >>> from pathlib import Path
    >>> _ = Path("paste.txt").write_text('deadends = ["8888"], target = "0009"')
    >>> read("paste.txt")
    [Case(name='paste-1', safe=Safe(['8888']), target='0009')]
    >>> _ = Path("maze.txt").write_text("S#E\\n...")
    >>> read("maze.txt")[0].route().path
    ['0-0', '1-0', '1-1', '1-2', '0-2']
    """
    if not (tables is None or isinstance(tables, Oracle)):
        raise TypeError(f"found {type(tables).__name__}, expected an Oracle as tables")
    rules, file = None if lock is None else lock_of(lock), os.fsdecode(path)
    if not (start is None or isinstance(start, str)):
        # Each case may have a lock of its own, and all of them read numbers joined by dashes.
        start = "-".join(str(operator.index(slot)) for slot in start)
    stored = None if tables is None else tables._native
    if not (isinstance(wrap, bool) or (isinstance(wrap, str) and wrap)):
        raise TypeError(f"found {wrap!r}, expected True, False or the letters of axes as wrap")
    grid = walls, invert, wrap if isinstance(wrap, str) else "" if wrap else None, moves
    beside = None if map is None else os.fsdecode(map)
    found = _native.read(
        file, rules, start, format, bool(targets), stored, grid, beside, no_corner_cutting
    )
    return _cases(found)


class Series(Sequence[Case]):
    """The cases of `generate`. Each is made when it is asked for, so a long series takes no room.

    >>> series = generate(count=10**12)
    >>> series[-1].name, len(series[:10])
    ('random-500-999999999999', 10)
    """

    __slots__ = ("_arguments", "_native", "_places")

    def __init__(self, arguments: tuple[Any, ...], places: range | None = None) -> None:
        self._arguments = arguments
        self._native = _native.Series(lock_of(arguments[0]), *arguments[1:])
        if self._native.total > sys.maxsize:
            raise ValueError(f"found {self._native.total} cases, expected up to {sys.maxsize}")
        self._places = range(self._native.total) if places is None else places

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Case: ...
    @overload
    def __getitem__(self, index: slice) -> Series: ...
    def __getitem__(self, index: int | slice) -> Case | Series:
        if isinstance(index, slice):
            return Series(self._arguments, self._places[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError("series index out of range")
        return _cases(self._native.cases([self._places[index]]))[0]

    def __iter__(self) -> Iterator[Case]:
        # Batches keep all cores busy. They begin small, for a loop that stops early.
        most = min(BATCH_SAFES, BATCH_CODES // lock_of(self._arguments[0]).size)
        rest, size = self._places, 1
        while rest:
            yield from _cases(self._native.cases(list(rest[:size])))
            rest, size = rest[size:], min(4 * size, most)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Series, list)):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __reduce__(self) -> tuple[type[Series], tuple[Any, ...]]:
        return Series, (self._arguments, self._places)

    def __repr__(self) -> str:
        lock, _, kinds = self._arguments[:3]
        return f"<Series of {', '.join(kinds)} on {lock}, cases: {len(self):,}>"


def generate(
    kind: str | Iterable[str] = "random",
    count: int = 1,
    seed: int = 0,
    *,
    blockages: int | str | Iterable[int | str] = 500,
    lock: str = "10^4",
    start: Code | None = None,
    first: int = 0,
) -> Series:
    """The cases that the command's `generate` writes: `count` for each kind and `blockages`.

    The kinds are random, random-turns, detour, sealed, maze, edge and trap. `blockages` is the most
    that a case has, as a number or a share such as "12.5%". Cases are numbered from `first`, and
    each depends only on its number and the other arguments.

    >>> [case.safe.turns(case.target) for case in generate("sealed", 3)]
    [-1, -1, -1]
    >>> [case.safe.blocked_count for case in generate(lock="20^2", blockages=[7, "50%"])]
    [7, 200]
    """
    count, seed, first = map(operator.index, (count, seed, first))
    if min(count, seed, first) < 0 or max(seed, first + count) >= 1 << 64:
        raise ValueError("count, seed, first and first + count must be from 0 to 2^64 - 1")
    rules = lock_of(lock)
    code = None if start is None else rules.spell(start)
    numbers = first, first + count
    return Series((rules.text, code, _words(kind), _words(blockages), seed, numbers))


def _words(given: object) -> list[str]:
    if isinstance(given, str):
        return [word.strip() for word in given.split(",")]
    return [str(item) for item in given] if isinstance(given, Iterable) else [str(given)]
