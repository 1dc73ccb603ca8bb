"""Columns of results for many safes."""

from typing import Any

from . import _native
from ._batches import Safes, batches


def analyze(safes: Safes, *, summary: bool = False) -> dict[str, Any]:
    """`Safe.analyze` of each safe, on all cores, as a dict of columns for pandas or Polars.

    `safes` maps names to safes, or is an iterable of cases, of safes, or of (name, safe) pairs.
    Numbers come as arrays, with NaN for a mean that does not exist, and the rest as lists.
    `summary` gives one row for each lock and number of blockages.

    >>> columns = analyze({"free": Safe(), "jammed": Safe(["0000"])})
    >>> columns["name"], columns["reachable"].tolist()
    (['free', 'jammed'], [10000, 0])
    """
    return _native.study_all(batches(safes), None, bool(summary))


def survey(
    safes: Safes,
    *,
    pairs: bool = False,
    weak_points: bool = False,
    spanning: bool = False,
    weak_turns: bool = False,
    summary: bool = False,
) -> dict[str, Any]:
    """`Safe.survey` of each safe, on all cores. It takes and gives what `analyze` does.

    With `spanning`, a summary has `spanning_share`: the share of the safes that span wheel A.

    >>> survey({"ring": Safe(["2"], lock="6"), "line": Safe(["2"], lock="6s")})["parts"].tolist()
    [1, 2]
    """
    if summary and (pairs or weak_points or weak_turns):
        raise ValueError("a summary has no columns for pairs or weak points or turns")
    wanted = bool(pairs), bool(weak_points), bool(spanning), bool(weak_turns)
    return _native.study_all(batches(safes, ignores_start=True), wanted, bool(summary))
