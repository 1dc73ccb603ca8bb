"""Times the package beside SciPy and cc3d, and prints the table in docs/performance.md.

pip install crates/python scipy connected-components-3d
python crates/python/bench.py
"""

import os
import timeit
from collections.abc import Callable
from typing import Any

import cc3d
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

import ninja_safe as ns

Mask = NDArray[np.bool_]
RANDOM = np.random.default_rng(752)


def race(work: str, ours: Callable[[], Any], peers: dict[str, Callable[[], Any]]) -> None:
    """Prints the best of several passes. The contenders take turns, so they share any noise."""
    best = dict.fromkeys(["ours", *peers], float("inf"))
    for _ in range(3):
        for name, run in {"ours": ours, **peers}.items():
            best[name] = min(best[name], *timeit.repeat(run, number=1, repeat=3))
    ratio = min(best[name] for name in peers) / best["ours"]
    cells = [f"{best[n] * 1e3:.3g} ms" if n in best else "" for n in ("ours", "SciPy", "cc3d")]
    print(f"| {work} | {' | '.join(cells)} | {ratio:.1f}x |")


def parts(side: int, share_open: float) -> None:
    is_open = RANDOM.random((side,) * 3) < share_open
    blocked = ~is_open

    def ours() -> NDArray[np.int32]:
        return ns.Safe.from_mask(blocked, wrap=False).parts()

    peers: dict[str, Callable[[], Any]] = {
        "SciPy": lambda: ndimage.label(is_open)[0],
        "cc3d": lambda: cc3d.connected_components(is_open, connectivity=6, binary_image=True),
    }
    assert (ours() == peers["SciPy"]()).all()
    assert ours().max() == peers["cc3d"]().max()
    race(f"`parts()` of `{side}s^3`, {share_open:.2%} open", ours, peers)


def torus_graph(blocked: Mask) -> Any:
    """Each edge both ways, which spares SciPy making the graph undirected for each search."""
    sites = np.flatnonzero(~blocked)
    numbers = np.arange(blocked.size, dtype=np.int32).reshape(blocked.shape)
    rolled = [np.roll(numbers, by, axis) for axis in range(blocked.ndim) for by in (-1, 1)]
    heads = np.concatenate([near.flat[sites] for near in rolled])
    tails = np.tile(numbers.flat[sites], len(rolled))
    kept = ~blocked.flat[heads]
    edges = np.ones(kept.sum()), (tails[kept], heads[kept])
    return sparse.csr_array(edges, shape=(blocked.size,) * 2)


def distances(side: int, axes: int, share_blocked: float) -> None:
    blocked = RANDOM.random((side,) * axes) < share_blocked
    blocked[(slice(3),) * axes] = False
    graph = torus_graph(blocked)

    def ours() -> NDArray[np.int32]:
        return ns.Safe.from_mask(blocked).distances()

    def theirs() -> Any:
        return sparse.csgraph.dijkstra(graph, indices=0, unweighted=True)

    assert (np.nan_to_num(theirs(), posinf=-1) == ours().ravel()).all()
    work = f"`distances()` of `{side}^{axes}`, {share_blocked:.0%} blocked"
    race(work, ours, {"SciPy": theirs})


if __name__ == "__main__":
    os.environ["RAYON_NUM_THREADS"] = "1"
    print("| work | ninja-safe | SciPy | cc3d | against the faster |\n|---|--:|--:|--:|--:|")
    parts(128, 0.3116)
    parts(256, 0.3116)
    parts(128, 0.9)
    distances(10, 5, 0.05)
    distances(100, 3, 0.05)
    distances(100, 3, 0.35)
    distances(1024, 2, 0.35)
