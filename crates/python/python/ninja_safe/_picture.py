"""Pictures, for a notebook or a file."""

import os
from collections.abc import Callable
from pathlib import Path

from . import _native
from ._types import FilePath


class Picture:
    """What `Safe.plot` draws. A notebook shows it as the value of a cell.

    >>> picture = Safe(["0001"]).plot("0002")
    >>> picture.save("detour.svg")
    >>> picture.png()[1:4]
    b'PNG'
    """

    __slots__ = ("_native", "_recipe")

    def __init__(
        self, native: _native.Picture, recipe: Callable[[], Callable[[], "Picture"]]
    ) -> None:
        self._native = native
        self._recipe = recipe

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in pixels."""
        return self._native.size

    def svg(self) -> str:
        """The text of an SVG file."""
        return self._native.svg()

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._native.png()

    def save(self, path: FilePath) -> None:
        """Writes an .svg or a .png file, as its name says."""
        file = Path(os.fsdecode(path))
        suffix = file.suffix.lower()
        if suffix not in (".svg", ".png"):
            raise ValueError(f"found {str(file)!r}, expected a name that ends in .svg or .png")
        file.write_bytes(self.png() if suffix == ".png" else self.svg().encode())

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_png_(self) -> bytes:
        """JupyterLab draws no SVG in a notebook from someone else."""
        return self.png()

    def __reduce__(self) -> tuple[Callable[[], "Picture"], tuple[()]]:
        """A pickle holds the safe and the arguments, and draws the picture again."""
        return self._recipe(), ()

    def __repr__(self) -> str:
        return "<Picture of {} x {} pixels>".format(*self.size)
