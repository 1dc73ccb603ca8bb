"""Cuts arrays of any type and layout into chunks of the few kinds that the native side reads.

Chunks bound the memory of a conversion, and Ctrl-C is heard between them.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Rows of slots, rows of characters, or a list of codes.
Chunk: TypeAlias = NDArray[np.int64] | NDArray[np.uint32] | list[Any]

CHUNK_CODES = 1 << 16
CHUNK_SITES = 1 << 22
# Far more characters than any blockage has. An array of wider strings is read one by one.
WIDEST_TEXT = 256


def is_array(given: object) -> bool:
    """Whether this is an array or converts itself to one, as a data frame does."""
    return hasattr(given, "__array__")


def as_array(given: Any) -> NDArray[Any]:
    if hasattr(given, "mask") and np.ma.is_masked(given):
        raise ValueError("found masked values; give them a value with .filled()")
    return np.asarray(given)


def truths(given: Any, name: str) -> NDArray[Any]:
    """An array of bools or numbers. Text is refused, since NumPy takes "0" and "no" for true."""
    array = as_array(given)
    if array.dtype.kind in "biufc":
        return array
    kinds = set(map(type, array.flat)) if array.dtype.kind == "O" else {array.dtype.type}
    plain = (Number, np.bool_, type(None))
    if wrong := [kind.__name__ for kind in kinds if not issubclass(kind, plain)]:
        raise TypeError(f"found {min(wrong)} in {name}, expected bools or numbers")
    return array


def slabs(array: NDArray[Any], most: int, whole_axes: int = 0) -> Iterator[NDArray[Any]]:
    """Views of up to `most` elements that cover an array in order, with its last axes uncut."""
    if array.size <= most or array.ndim <= whole_axes:
        yield array
    elif (step := most // (array.size // len(array))) > 0:
        for first in range(0, len(array), step):
            yield array[first : first + step]
    else:
        for inner in array:
            yield from slabs(inner, most, whole_axes)


def mask_bits(mask: NDArray[Any]) -> bytes:
    """A bit for each element in C order, set where it is true."""
    parts, rest = [], np.zeros(0, np.bool_)
    for slab in slabs(mask, CHUNK_SITES):
        truth = slab.astype(np.bool_, order="C", copy=False).ravel()
        if rest.size:
            truth = np.concatenate([rest, truth])
        whole = truth.size - truth.size % 8
        parts.append(np.packbits(truth[:whole], bitorder="little").tobytes())
        rest = truth[whole:]
    return b"".join([*parts, np.packbits(rest, bitorder="little").tobytes()])


def list_chunks(items: Iterable[Any]) -> Iterator[Chunk]:
    rest = iter(items)
    while chunk := list(islice(rest, CHUNK_CODES)):
        yield chunk


def array_chunks(array: NDArray[Any], wheels: int) -> tuple[tuple[int, ...], Iterator[Chunk]]:
    """The shape in which an array holds its codes, and those codes in order."""
    kind = array.dtype.kind
    if array.shape == (0,):
        return array.shape, iter(())
    if kind in "biuf" or (kind == "O" and _holds_slots(array)):
        if array.shape[-1:] != (wheels,):
            raise ValueError(
                f"found numbers of shape {array.shape}, expected a last axis of length {wheels}: "
                "a slot for each wheel"
            )
        rows = (slab.reshape(-1, wheels) for slab in slabs(array, CHUNK_CODES * wheels, 1))
        return array.shape[:-1], map(_slots, rows)
    if kind in "SUTO":
        return array.shape, (_texts(slab.ravel()) for slab in slabs(array, CHUNK_CODES))
    raise TypeError(f"found an array of {array.dtype}, expected slots or strings")


def turn_chunks(turns: Iterable[Any], wheels: int) -> Iterator[Chunk]:
    """The two codes of one turn after another. No chunk ends between the two."""
    if not is_array(turns):
        return list_chunks(code for turn in turns for code in _ends(turn))
    array = as_array(turns)
    shape, chunks = array_chunks(array, wheels)
    if shape != (0,) and shape[1:] != (2,):
        raise ValueError(f"found turns of shape {array.shape}, expected (n, 2, {wheels})")
    return chunks


def _ends(turn: Any) -> list[Any]:
    ends = turn.split("/") if isinstance(turn, str) else list(islice(turn, 3))
    if len(ends) != 2:
        raise ValueError(f"found the turn {turn!r:.40}, expected a pair of codes")
    return ends


def _holds_slots(objects: NDArray[Any]) -> bool:
    return objects.size == 0 or not isinstance(objects[(0,) * objects.ndim], Iterable)


def _slots(rows: NDArray[Any]) -> Chunk:
    if rows.dtype.kind == "O":
        return list(rows.tolist())
    with np.errstate(invalid="ignore"):
        slots: NDArray[np.int64] = np.require(rows, np.int64, ["C", "A"])
        if not np.can_cast(rows.dtype, np.int64) and (changed := slots != rows).any():
            raise ValueError(f"found {rows[changed][0]}, expected a slot: a small whole number")
    return slots


def _texts(texts: NDArray[Any]) -> Chunk:
    if texts.dtype.kind not in "SU" or not 0 < texts.itemsize <= 4 * WIDEST_TEXT:
        return list(texts.tolist())
    unit = np.dtype(np.uint8 if texts.dtype.kind == "S" else texts.dtype.byteorder + "u4")
    rows = np.ascontiguousarray(texts).view(unit).reshape(-1, texts.itemsize // unit.itemsize)
    characters: NDArray[np.uint32] = np.require(rows, np.uint32, ["C", "A"])
    return characters
