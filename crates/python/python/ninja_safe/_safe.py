"""One safe, and the questions about it."""

from __future__ import annotations

import json
import operator
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native, _routes
from ._huge import Huge
from ._native import Safe as NativeSafe
from ._picture import Picture
from ._routes import Codes, Costs, Route
from ._types import Code, lock_of

# The most blockages that a repr lists.
SHOWN = 8

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.forked)


class Safe:
    """A lock, a start and what is blocked. It never changes, and threads may share it.

    A code is a string or a tuple of slots. `blocked` holds codes, patterns such as "1??3" and
    blocked turns such as "0201/0202". It may also be an array with a row of slots for each code,
    or one string with commas or spaces. `lock` is WHEELS[:MOVES][:one-way], and `start` is all
    zeros unless given. `blocked_turns` holds pairs of codes, or has the shape (n, 2, wheels).

    A lock of over 2^30 codes has `turns`, `path` and `explain`, but nothing that covers every code.

    >>> Safe(["0201", (0, 1, 0, 1)])
    Safe(['0101', '0201'])
    >>> Safe(lock="7s^2:A-B,B", start="03").turns("33")
    6
    """

    __slots__ = ("__weakref__", "_any_size")
    _any_size: NativeSafe | Huge

    def __init__(
        self,
        blocked: Iterable[Code] | str = (),
        lock: str = "10^4",
        start: Code | None = None,
        blocked_turns: Iterable[Sequence[Code]] | NDArray[Any] = (),
    ) -> None:
        safe: NativeSafe | Huge
        try:
            rules = lock_of(lock)
        except ValueError:
            safe = _huge_safe(blocked, lock, start)
        else:
            if isinstance(blocked, str):
                safe = _native.Safe.parse(rules, start, blocked)
            else:
                safe = _native.Safe(rules, start, _blocked_chunks(blocked, len(rules.slots)))
        if not isinstance(blocked_turns, tuple) or blocked_turns:
            safe = safe.with_turns(_arrays.turn_chunks(blocked_turns, len(safe.lock.slots)))
        self._any_size = safe

    @classmethod
    def _of(cls, native: NativeSafe | Huge) -> Safe:
        safe = object.__new__(cls)
        safe._any_size = native
        return safe

    @property
    def _native(self) -> NativeSafe:
        """The safe, for work that needs a number for each code."""
        if isinstance(self._any_size, Huge):
            raise ValueError("a lock of over 2^30 codes has only turns, path and explain")
        return self._any_size

    @classmethod
    def from_mask(
        cls,
        mask: ArrayLike,
        wrap: bool | Sequence[bool] = True,
        connectivity: int = 1,
        cut_corners: bool = True,
        *,
        start: Code | None = None,
    ) -> Safe:
        """The safe with a wheel for each axis of `mask`, blocked where that is true.

        Without `wrap` the wheels are sliders, so the safe is a grid and not a torus. It may be
        given for each axis. An axis has 2 to 32,768 elements, and a mask up to 2^30.

        `connectivity` is the most axes that one move may change, as in scikit-image. Without
        `cut_corners`, a diagonal move may not pass a blocked element.

        >>> Safe.from_mask(np.eye(3), wrap=(True, False))
        Safe(['00', '11', '22'], lock='3x3s')
        """
        array = _arrays.truths(mask, "the mask")
        wraps = _arrays.truths(wrap, "wrap").astype(np.bool_)
        if wraps.shape not in ((), (array.ndim,)):
            raise ValueError(f"wrap must be one bool, or one for each of the {array.ndim} axes")
        ends = ["" if w else "s" for w in (wraps.tolist() if wraps.ndim else [wrap] * array.ndim)]
        if min(array.shape, default=0) < 2:
            raise ValueError(
                f"found a mask of shape {array.shape}, expected one or more axes of 2 or more "
                "elements" + ("; np.squeeze drops those of 1" if 1 in array.shape else "")
            )
        lock = lock_of("x".join(f"{n}{end}" for n, end in zip(array.shape, ends, strict=True)))
        if not 1 <= operator.index(connectivity) <= array.ndim:
            raise ValueError(f"found connectivity {connectivity}, expected 1 to {array.ndim}")
        if connectivity > 1:
            lock = lock.diagonal(connectivity)
        safe = _native.unpack(lock, start, _arrays.mask_bits(array), b"", (), b"")
        cuts = _arrays.truths(cut_corners, "cut_corners")
        return cls._of(safe if cuts else safe.without_corner_cutting())

    @property
    def lock(self) -> str:
        """The lock, as the command writes it."""
        return self._any_size.lock.text

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of slots on each wheel."""
        return tuple(self._any_size.lock.slots)

    @property
    def start(self) -> str:
        """The code that the lock shows at first."""
        return self._any_size.start

    @property
    def blocked_count(self) -> int:
        """The number of different blocked codes, with patterns filled in."""
        return self._native.counts()[0]

    def blockages(self) -> list[str]:
        """Blockages that make this safe again. A small lock's patterns are filled in.

        >>> Safe(["1?", "00/01"], lock="3^2").blockages()
        ['10', '11', '12', '00/01']
        """
        return self._any_size.blockages(sys.maxsize)

    def mask(self) -> NDArray[np.bool_]:
        """An array shaped like the lock, true where a code is blocked.

        >>> Safe(["1"], lock="3").mask()
        array([False,  True, False])
        """
        return self._native.mask().reshape(self.shape)

    def with_start(self, start: Code) -> Safe:
        """The same lock and blockages with another start.

        >>> Safe().with_start("5555").turns("5556")
        1
        """
        return self._of(self._any_size.with_start(start))

    def with_budget(self, work: int | None = None, memory: int | None = None) -> Safe:
        """The same safe, whose searches may do `work` million units and take `memory` MiB.

        Only a lock of over 2^30 codes has a budget, at first 4,000 and 1,024. A search that passes
        it raises `TimeoutError` or `MemoryError`.

        >>> Safe(lock="10^12").with_budget(work=20_000).turns("9" * 12)
        12
        """
        if any(limit is not None and not 0 < limit < 2**40 for limit in (work, memory)):
            raise ValueError("work and memory must be from 1 to 2^40")
        if not isinstance(self._any_size, Huge):
            return self
        units, size = self._any_size.native.budget
        units, size = work * 10**6 if work else units, memory << 20 if memory else size
        return self._of(Huge(self._any_size.native.with_budget(units, size)))

    @overload
    def turns(self, target: str | tuple[int, ...] | list[int]) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def turns(self, target: Iterable[Code]) -> NDArray[np.int32]: ...
    def turns(self, target: Any) -> int | NDArray[np.int32]:
        """The fewest turns from the start to `target`, or -1 if there is no way.

        Many targets give an array. They may be any iterable of codes, an array of strings, or an
        array of numbers whose last axis holds each target's slots.

        >>> safe = Safe(["0001"])
        >>> safe.turns("0002")
        4
        >>> safe.turns(np.array([[0, 0, 0, 1], [0, 0, 0, 9]]))
        array([-1,  1], dtype=int32)
        """
        if isinstance(target, (str, bytes)):
            return self._any_size.turns(target)
        if _arrays.is_array(target):
            shape, chunks = _arrays.array_chunks(_arrays.as_array(target), len(self.shape))
            turns = np.empty(shape, np.int32)
            flat, done = turns.reshape(-1), 0
            for found in map(self._any_size.turns_many, chunks):
                flat[done : done + found.size] = found
                done += found.size
            return turns if shape else int(turns)
        if not isinstance(target, Iterable) or _routes.is_slots(target):
            return self._any_size.turns(target)
        parts = map(self._any_size.turns_many, _arrays.list_chunks(target))
        return np.concatenate([np.zeros(0, np.int32), *parts])

    def path(self, target: Code) -> list[str]:
        """The codes on a shortest way from the start to `target`. Empty if there is no way.

        >>> Safe(["0001"]).path("0011")
        ['0000', '0010', '0011']
        """
        return self._any_size.path(target)

    @overload
    def distances(self, starts: Codes | None = None, costs: None = None) -> NDArray[np.int32]: ...
    @overload
    def distances(self, starts: Codes | None, costs: Costs) -> NDArray[np.float64]: ...
    @overload
    def distances(self, *, costs: Costs) -> NDArray[np.float64]: ...
    def distances(self, starts: Codes | None = None, costs: Costs | None = None) -> NDArray[Any]:
        """The fewest turns to every code, shaped like the lock. -1 where there is no way.

        They count from the nearest of `starts`, if given: a code, a pattern, a collection of those,
        or an array of bools shaped like the lock. Blocked starts are left out.

        `costs` is a number for each move, or "length" for each move's length as a straight line,
        or "length:4,4,40" with each wheel's spacing. The result is then the least cost of each
        code, and infinity where there is no way.

        >>> Safe(["1"], lock="5").distances()
        array([ 0, -1,  3,  2,  1], dtype=int32)
        >>> Safe(["1"], lock="5s").distances(starts=["2", "4"], costs=[0.5])
        array([inf, inf, 0. , 0.5, 0. ])
        """
        chosen = _routes.starts_of(self._native.lock, starts)
        found = _native.distances(self._native, chosen, _routes.costs_text(costs))
        return found.reshape(self.shape)

    def nearest(
        self, targets: Codes, starts: Codes | None = None, costs: Costs | None = None
    ) -> Route | None:
        """The best way from any start to any target, or None if there is none.

        `targets` is given as `starts` is; see `distances`. Of equally near ones, the lowest counts.

        >>> Safe(lock="9s^2:diagonal").nearest("3?", starts=["00", "88"], costs="length")
        Route(turns=3, cost=3.0, path=['00', '10', '20', '30'])
        """
        lock = self._native.lock
        ends = _routes.selection(lock, targets, "targets"), _routes.starts_of(lock, starts)
        found = _native.nearest(self._native, *ends, _routes.costs_text(costs))
        return None if found is None else Route(*found)

    def between(self, starts: Codes, targets: Codes, costs: Costs | None = None) -> NDArray[Any]:
        """The answer from each start to the target beside it, typed as in `distances`.

        Each is a list or an array of codes, as `turns` takes them. They are broadcast together, so
        a column of starts and a row of targets give a matrix.

        >>> Safe(["0001"]).between(["0000", "5555", "0000"], ["0002", "5556", "0001"])
        array([ 4,  1, -1], dtype=int32)
        """
        ends = [_routes.numbers(self._native.lock, codes) for codes in (starts, targets)]
        try:
            first, last = np.broadcast_arrays(*ends)
        except ValueError:
            shapes = f"starts of shape {ends[0].shape} and targets of shape {ends[1].shape}"
            raise ValueError(f"found {shapes}, expected one target for each start") from None
        found = _native.between(
            self._native, first.ravel(), last.ravel(), _routes.costs_text(costs)
        )
        if costs is None:
            return np.where(np.isinf(found), -1, found).astype(np.int32).reshape(first.shape)
        return found.reshape(first.shape)

    def parts(self) -> NDArray[np.int32]:
        """The number of each code's part, shaped like the lock. 0 where it is blocked.

        A part is a largest set of open codes that can all reach each other. They are numbered from
        1 in the order of their first codes, as `scipy.ndimage.label` does.

        >>> Safe(["1", "4"], lock="6").parts()
        array([1, 0, 2, 2, 0, 1], dtype=int32)
        """
        return self._native.parts().reshape(self.shape)

    def analyze(self) -> dict[str, Any]:
        """How the codes lie, seen from the start: a row of the command's `analyze`.

        >>> row = Safe(["1"], lock="5").analyze()
        >>> row["reachable"], row["hardest"], row["histogram"]
        (4, '2', [1, 1, 1, 1])
        """
        return _native.study(self._native, None)

    def survey(
        self,
        *,
        pairs: bool = False,
        weak_points: bool = False,
        spanning: bool = False,
        weak_turns: bool = False,
    ) -> dict[str, Any]:
        """What holds of the whole safe, whatever its start: a row of the command's `survey`.

        `pairs` adds the distances between all pairs, on up to 2^18 codes. `weak_points` and
        `weak_turns` add the codes and the turns whose blocking would split their part. `spanning`
        adds `spans`: the wheels that some part crosses from end to end, or wraps round.

        >>> row = Safe(["3"], lock="6s").survey(pairs=True, weak_points=True)
        >>> row["parts"], row["diameter"], row["weak_points"]
        (2, 2, ['1'])
        >>> row = Safe(["1?"], lock="2sx3s").survey(spanning=True, weak_turns=True)
        >>> row["spans"], row["weak_turns"]
        (['B'], ['00/01', '01/02'])
        """
        wanted = bool(pairs), bool(weak_points), bool(spanning), bool(weak_turns)
        return _native.study(self._native, wanted)

    def explain(
        self,
        target: Code | None = None,
        *,
        wheel_names: Sequence[str] | None = None,
        move_names: Sequence[str] | None = None,
        directions: Sequence[str] | None = None,
    ) -> dict[str, Any]:
        """Why the answer is what it is: the JSON of the command's `explain`.

        Past 2^24 codes it has only `turns`, `path` and `steps`. A board of lights needs no
        `target`. With any names, each step has an `instruction` that uses them.

        >>> why = Safe(["0001", "7777"]).explain("0002")
        >>> why["turns"], why["free_turns"], why["culprits"]
        (4, 2, ['0001'])
        >>> Safe(lock="9s^2").explain("02", wheel_names=["top", "low"])["steps"]
        [{'move': 'B', 'times': 2, 'instruction': 'low right twice'}]
        """
        names = wheel_names, move_names, directions
        explanation: dict[str, Any] = json.loads(self._any_size.explain(target, names))
        return explanation

    def plot(
        self,
        target: Codes | None = None,
        *,
        show: Literal["turns", "detour", "path", "maze"] | None = None,
        name: str | None = None,
        starts: Codes | None = None,
        costs: Costs | None = None,
        slice: str | None = None,
    ) -> Picture:
        """A heat map of the distances, with the path to any `target`, or to the nearest of several.

        "detour" colours the turns beyond those with nothing blocked, "maze" draws only the walls
        and the path, and "path" draws the way itself, step by step. `name` goes in the title.
        `starts` and `costs` are as in `distances`. A picture has up to 2^24 codes; `slice`, such
        as "A=12", draws only those at which wheel A has that slot.

        >>> "0002 takes 4 turns" in Safe(["0001"]).plot("0002").svg()
        True
        >>> scan = Safe(lock="9s^3:diagonal")
        >>> "Costs from 81 open" in scan.plot(starts="0??", costs="length", slice="B=4").svg()
        True
        """
        lock, text = self._native.lock, _routes.costs_text(costs)
        targets = None if target is None else _routes.selection(lock, target, "target")
        ends = _routes.starts_of(lock, starts), targets

        def recipe() -> Callable[[], Picture]:
            first, last = (None if end is None else end.spell(lock) for end in ends)
            return partial(
                self.plot, last, show=show, name=name, starts=first, costs=text, slice=slice
            )

        return Picture(_native.plot(self._native, ends, text, show, name, slice), recipe)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Safe):
            return NotImplemented
        if isinstance(self._any_size, Huge) or isinstance(other._any_size, Huge):
            is_alike = (self.lock, self.start) == (other.lock, other.start)
            return is_alike and self.blockages() == other.blockages()
        return self._native.equals(other._native)

    def __hash__(self) -> int:
        if isinstance(self._any_size, Huge):
            return hash((self.lock, self.start))
        # Equal safes may spell their starts differently.
        return hash((self.lock, self._native.start_index, self._native.counts()))

    def __getstate__(self) -> tuple[Any, ...]:
        if isinstance(self._any_size, Huge):
            return self.lock, self.start, self.blockages(), self._any_size.native.budget
        return self.lock, self.start, *_native.pack(self._native)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        lock, start, blocked, *rest = state
        if isinstance(blocked, list):
            self._any_size = Huge(_huge_safe(blocked, lock, start).native.with_budget(*rest[0]))
        else:
            self._any_size = _native.unpack(lock_of(lock), *state[1:])

    def __repr__(self) -> str:
        name, first = type(self).__name__, self._any_size.blockages(SHOWN + 1)
        if len(first) > SHOWN and isinstance(self._any_size, Huge):
            return (
                f"<{name} on {self.lock} from {self.start}, blockages: {len(self.blockages()):,}>"
            )
        if len(first) > SHOWN:
            counts = zip(("codes", "turns"), self._native.counts(), strict=True)
            blocked = "".join(f", blocked {what}: {count:,}" for what, count in counts if count)
            return f"<{name} on {self.lock} from {self.start}{blocked}>"
        arguments = [repr(first)] if first else []
        if self.lock != "10^4":
            arguments.append(f"lock={self.lock!r}")
        if self.start.strip("0-"):
            arguments.append(f"start={self.start!r}")
        return f"{name}({', '.join(arguments)})"


def _huge_safe(blocked: Iterable[Code] | str, lock: str, start: Code | None) -> Huge:
    safe = Huge(_native.HugeSafe(lock, blocked if isinstance(blocked, str) else ""))
    if not isinstance(blocked, str):
        safe = safe.with_blockages(_blocked_chunks(blocked, len(safe.lock.slots)))
    return safe if start is None else safe.with_start(start)


def _blocked_chunks(blocked: Iterable[Code], wheels: int) -> Iterator[_arrays.Chunk]:
    if not _arrays.is_array(blocked):
        return _arrays.list_chunks(blocked)
    array = _arrays.as_array(blocked)
    if array.dtype.kind == "b":
        raise ValueError("found an array of bools; Safe.from_mask takes a mask")
    return _arrays.array_chunks(array, wheels)[1]


def min_turns(
    blocked: Iterable[Code] | str, target: Code, *, lock: str = "10^4", start: Code | None = None
) -> int:
    """The fewest turns that reach `target`, or -1 if there is no way. See `Safe` for the rest.

    >>> min_turns(["0201", "0101", "0102", "1212", "2002"], "0202")
    6
    >>> min_turns(["0000"], "8888")
    -1
    """
    return Safe(blocked, lock, start)._any_size.turns(target)
