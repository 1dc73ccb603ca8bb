"""Times the package beside SciPy, cc3d and dijkstra3d, and prints the table in docs/performance.md.

pip install crates/python scipy connected-components-3d dijkstra3d
python crates/python/bench.py
"""

import os
import timeit
from collections.abc import Callable
from typing import Any, Literal

import cc3d
import dijkstra3d
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

import ninja_safe as ns

Mask = NDArray[np.bool_]
CONTENDERS = ("ninja-safe", "SciPy", "cc3d", "dijkstra3d")
RANDOM = np.random.default_rng(752)


def race(work: str, ours: Callable[[], Any], peers: dict[str, Callable[[], Any]]) -> None:
    """Prints the best of several passes. The contenders take turns, so they share any noise."""
    best = dict.fromkeys(["ninja-safe", *peers], float("inf"))
    for _ in range(3):
        for name, run in {"ninja-safe": ours, **peers}.items():
            best[name] = min(best[name], *timeit.repeat(run, number=1, repeat=3))
    ratio = min(best[name] for name in peers) / best["ninja-safe"]
    cells = [f"{best[n] * 1e3:.3g} ms" if n in best else "" for n in CONTENDERS]
    print(f"| {work} | {' | '.join(cells)} | {ratio:.1f}x |")


def rock(side: int, axes: int, share_open: float) -> Mask:
    """The solid cells of smooth noise, as in a scan of porous rock."""
    noise = ndimage.gaussian_filter(RANDOM.random((side,) * axes), 2)
    return np.asarray(noise > np.quantile(noise, share_open))


def parts(name: str, blocked: Mask, connectivity: int = 1) -> None:
    is_open, around = ~blocked, ndimage.generate_binary_structure(3, connectivity)
    neighbours: Literal[6, 26] = 6 if connectivity == 1 else 26

    def ours() -> NDArray[np.int32]:
        return ns.Safe.from_mask(blocked, wrap=False, connectivity=connectivity).parts()

    peers: dict[str, Callable[[], Any]] = {
        "SciPy": lambda: ndimage.label(is_open, around)[0],
        "cc3d": lambda: cc3d.connected_components(
            is_open, connectivity=neighbours, binary_image=True
        ),
    }
    assert (ours() == peers["SciPy"]()).all()
    assert (ours() == peers["cc3d"]()).all()
    race(f"parts of {name}, {neighbours} neighbours", ours, peers)


def lengths(name: str, blocked: Mask) -> None:
    face = np.zeros_like(blocked)
    face[0] = True
    # dijkstra3d would copy an array of any other order.
    is_open, starts = np.asfortranarray(~blocked), [*map(tuple, np.argwhere(face & ~blocked))]

    def ours() -> Any:
        safe = ns.Safe.from_mask(blocked, wrap=False, connectivity=blocked.ndim)
        return safe.distances(starts=face, costs="length")

    def theirs() -> Any:
        return dijkstra3d.euclidean_distance_field(is_open, starts)

    assert np.allclose(ours(), theirs(), rtol=1e-4)
    race(f"lengths from a face of {name}", ours, {"dijkstra3d": theirs})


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
    work = f"distances on `{side}^{axes}`, {share_blocked:.0%} blocked"
    race(work, ours, {"SciPy": theirs})


if __name__ == "__main__":
    os.environ["RAYON_NUM_THREADS"] = "1"
    print(f"| work | {' | '.join(CONTENDERS)} | against the fastest |\n|---|{'--:|' * 5}")
    parts("256^3 at the threshold", RANDOM.random((256,) * 3) > 0.3116)
    scan = rock(128, 3, 0.4)
    parts("128^3 rock", scan)
    parts("128^3 rock", scan, connectivity=3)
    lengths("128^3 rock", scan)
    lengths("1024^2 rock", rock(1024, 2, 0.7))
    distances(10, 5, 0.05)
    distances(100, 3, 0.35)
    distances(1024, 2, 0.35)
