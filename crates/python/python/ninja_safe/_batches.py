"""Cuts any collection of safes into batches, which the native side shares among its threads."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol, TypeAlias

from . import _native
from ._safe import Safe

BATCH_SAFES = 4096
# A stored or generated safe takes about a bit a code, for as long as its batch is held.
BATCH_CODES = 1 << 30


class Named(Protocol):
    """A `Case`, or anything else with a name and a safe."""

    @property
    def name(self) -> str: ...
    @property
    def safe(self) -> Safe: ...


Safes: TypeAlias = Mapping[str, Safe] | Iterable[Named | Safe | tuple[str, Safe]]
Batch: TypeAlias = list[tuple[str | None, _native.Safe]]


def batches(
    safes: Safes, *, needs_names: bool = False, ignores_start: bool = False
) -> Iterator[Batch]:
    batch: Batch = []
    codes = 0
    for item in safes.items() if isinstance(safes, Mapping) else safes:
        name, safe = _named(item)
        if name is None and needs_names:
            raise ValueError("found a safe with no name, expected a dict of names to safes")
        if not ignores_start and _has_several_starts(item):
            raise ValueError(f"found several starts in {name!r}, but this work takes only one")
        batch.append((name, safe._native))
        codes += safe._native.lock.size
        if len(batch) == BATCH_SAFES or codes >= BATCH_CODES:
            yield batch
            batch, codes = [], 0
    if batch:
        yield batch


def _has_several_starts(item: object) -> bool:
    starts = getattr(item, "starts", [])
    return isinstance(starts, list) and (len(starts) > 1 or any("?" in start for start in starts))


def _named(item: object) -> tuple[str | None, Safe]:
    if isinstance(item, Safe):
        return None, item
    if isinstance(item, tuple) and len(item) == 2:
        name, safe = item
    else:
        name, safe = getattr(item, "name", None), getattr(item, "safe", item)
    if not isinstance(safe, Safe):
        raise TypeError(f"found {type(safe).__name__}, expected a Safe or a Case")
    if not isinstance(name, str):
        raise TypeError(f"found {type(name).__name__}, expected a str as a safe's name")
    return name, safe
