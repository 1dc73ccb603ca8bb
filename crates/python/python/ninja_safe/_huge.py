"""A safe on a lock of over 2^30 codes, behind the methods that it shares with any other."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native


class Rules(NamedTuple):
    text: str
    slots: list[int]


class Huge:
    __slots__ = ("native",)

    def __init__(self, native: _native.HugeSafe) -> None:
        self.native = native

    @property
    def lock(self) -> Rules:
        return Rules(self.native.lock, self.native.slots)

    @property
    def start(self) -> str:
        return self.native.start

    def with_start(self, start: Any) -> Huge:
        return Huge(self.native.with_start(_text(start)))

    def with_blockages(self, chunks: Iterable[_arrays.Chunk]) -> Huge:
        return Huge(self.native.with_blockages(_texts(chunks)))

    def with_turns(self, chunks: Iterable[_arrays.Chunk]) -> Huge:
        ends = _texts(chunks)
        turns = [f"{a}/{b}" for a, b in zip(ends[::2], ends[1::2], strict=True)]
        return Huge(self.native.with_blockages(turns))

    def blockages(self, most: int) -> list[str]:
        return sorted(self.native.blockages(), key=lambda text: ("/" in text, text))[:most]

    def turns(self, target: Any) -> int:
        return self.native.answer(_text(target), False)[0]

    def turns_many(self, chunk: _arrays.Chunk) -> NDArray[np.int32]:
        return np.array([self.turns(target) for target in _texts([chunk])], np.int32)

    def path(self, target: Any) -> list[str]:
        return self.native.answer(_text(target), True)[1]

    def explain(self, target: Any, names: Sequence[Sequence[str] | None]) -> str:
        return self.native.explain(None if target is None else _text(target), names)


def _text(code: Any) -> str:
    """Slots become numbers joined by dashes, which every lock reads."""
    if isinstance(code, (str, bytes)):
        return code if isinstance(code, str) else code.decode(errors="replace")
    if not isinstance(code, Sequence) and not _arrays.is_array(code):
        raise TypeError(f"found {type(code).__name__}, expected a string or a tuple of slots")
    return "-".join(str(operator.index(slot)) for slot in code)


def _texts(chunks: Iterable[_arrays.Chunk]) -> list[str]:
    texts: list[str] = []
    for chunk in chunks:
        if isinstance(chunk, np.ndarray) and chunk.dtype == np.uint32:
            texts += ("".join(map(chr, row)).rstrip("\0") for row in chunk.tolist())
        else:
            texts += map(_text, chunk)
    return texts
