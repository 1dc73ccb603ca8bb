"""The fewest turns that open a combination lock when some codes jam it.

The same graph is a grid or a torus with blocked sites, so NumPy masks go in and arrays come out.

>>> import ninja_safe as ns
>>> ns.min_turns(["0201", "0101", "0102", "1212", "2002"], "0202")
6
>>> ns.Safe.from_mask([[0, 1, 0], [0, 1, 0]], wrap=False).parts()
array([[1, 0, 2],
       [1, 0, 2]], dtype=int32)

Long calls release the GIL and stop on Ctrl-C.
"""

# Pickles name the file that defines a class, so a class that moves must stay importable from there.
from ._cases import Case, RouteCase, Series, generate, read
from ._native import VERSION as _VERSION
from ._picture import Picture
from ._routes import Route
from ._safe import Safe, min_turns
from ._study import analyze, survey
from ._tables import Oracle, build

__version__: str = _VERSION

__all__ = [
    "Case",
    "Oracle",
    "Picture",
    "Route",
    "RouteCase",
    "Safe",
    "Series",
    "analyze",
    "build",
    "generate",
    "min_turns",
    "read",
    "survey",
]
