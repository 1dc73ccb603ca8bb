"""The kinds of argument that several calls take."""

import os
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

from numpy.typing import NDArray

from . import _native

Code: TypeAlias = str | Sequence[SupportsIndex] | NDArray[Any]
FilePath: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]


def lock_of(text: str) -> _native.Lock:
    if not isinstance(text, str):
        raise TypeError(f"found {type(text).__name__}, expected a lock such as '10^4' or '16x9s'")
    return _native.Lock(text)
