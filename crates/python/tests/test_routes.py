"""Several starts, the nearest target, and costs."""

import pickle

import numpy as np
import pandas
import pytest
from scipy.sparse import csgraph

import ninja_safe as ns

MOVES = [(1, 0), (0, 1), (1, 1), (1, -1)]


def walled(seed):
    solid = np.random.default_rng(seed).random((14, 17)) < 0.4
    return solid, ns.Safe(np.argwhere(solid), "14sx17s:A,B,A+B,A-B")


def all_pairs(solid, costs):
    """SciPy's least costs, with an axis for each wheel of the start and of the target."""
    graph = np.zeros(solid.shape * 2)
    for y, x in np.argwhere(~solid):
        for (down, right), cost in zip(MOVES, costs, strict=True):
            if y + down < 14 and 0 <= x + right < 17 and not solid[y + down, x + right]:
                graph[y, x, y + down, x + right] = cost
    least = csgraph.dijkstra(graph.reshape(solid.size, -1), directed=False).reshape(graph.shape)
    least[solid] = np.inf
    return least


@pytest.mark.parametrize("seed", range(3))
def test_costs_agree_with_scipy(seed):
    (solid, safe), costs = walled(seed), [1, 2.5, 3, 0.25]
    least = all_pairs(solid, costs)
    assert np.array_equal(safe.distances("0-?", costs), least[0].min(axis=0))
    route = safe.nearest("13-?", "0-?", costs)
    assert (route.cost if route else np.inf) == least[0, :, 13].min()
    codes = np.argwhere(np.ones(solid.shape))[::7]
    expected = least.reshape(solid.size, -1)[::7, ::7]
    assert np.array_equal(safe.between(codes[:, None], codes[None], costs), expected)
    turns = all_pairs(solid, [1] * 4).reshape(solid.size, -1)[::7, ::7]
    found = safe.between(codes[:, None], codes[None])
    assert found.dtype == np.int32
    assert np.array_equal(found, np.where(np.isinf(turns), -1, turns))


def test_starts_may_be_given_in_any_form():
    safe, mask = ns.Safe(lock="3sx4s"), np.zeros((3, 4), bool)
    mask[1] = True
    slots = np.argwhere(mask)
    forms = [mask, mask.tolist(), list(mask), "1?", "10, 11 1?", ["1?"], np.array(["1?"]), slots]
    for starts in [*forms, set(map(tuple, slots.tolist())), iter(slots)]:
        assert safe.distances(starts).tolist() == [[1] * 4, [0] * 4, [1] * 4]
    for start in ["12", b"12", (1, 2), [1, 2], np.array([1, 2])]:
        assert safe.nearest(["00", "23"], start) == ns.Route(2, 2, ["12", "13", "23"])
    assert (safe.distances([]) == -1).all()
    assert safe.nearest([]) is None


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda safe: safe.distances(["00", "5?"]), ValueError, "5?"),
        (lambda safe: safe.distances(["00/01"]), ValueError, "not a turn"),
        (lambda safe: safe.distances(np.zeros((4, 3), bool)), ValueError, r"\(4, 3\) as starts"),
        (lambda safe: safe.nearest(np.zeros((3, 4), int)), ValueError, "a mask holds bools"),
        (lambda safe: safe.nearest(12), TypeError, "found int"),
        (lambda safe: safe.distances(costs=[1]), ValueError, "found 1 cost"),
        (lambda safe: safe.distances(costs=[1, 0]), ValueError, "costs="),
        (lambda safe: safe.distances(costs=2), TypeError, "found int"),
        (lambda safe: safe.between(["00"] * 2, ["00"] * 3), ValueError, "one target for each"),
    ],
)
def test_a_bad_start_target_or_cost_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call(ns.Safe(lock="3sx4s"))


def test_a_case_with_several_ends_is_read(tmp_path):
    (tmp_path / "c.csv").write_text("blocked,start,target\n0001,0000 5555,0002 555?\n,,0002\n")
    several, plain = ns.read(tmp_path / "c.csv")
    assert (several.starts, several.targets) == (["0000", "5555"], ["0002", "555?"])
    assert (several.route().path, plain.route().turns, type(plain)) == (["5555"], 2, ns.Case)
    assert pickle.loads(pickle.dumps(several)) == several


def test_an_oracle_answers_two_columns(tmp_path):
    ns.build(tmp_path / "t.nst", {"a": ns.Safe(["0001"]), "b": ns.Safe(lock="9s^2")})
    oracle = ns.Oracle(tmp_path / "t.nst")
    asked = pandas.DataFrame({"set": ["a", "b", "a"], "target": ["0002", "88", "0001"]})
    assert oracle.turns(asked["set"], asked["target"]).tolist() == [4, 16, -1]
    assert oracle.turns("b", np.array([[1, 2], [0, 0]])).tolist() == [3, 0]
    with pytest.raises(KeyError, match="c"):
        oracle.turns(["c"], ["0000"])
    with pytest.raises(ValueError, match="1 names for 2 targets"):
        oracle.turns(["a"], ["0000", "0001"])


def test_a_maze_stays_a_maze(tmp_path):
    (tmp_path / "maze.txt").write_text("S#E\n...\n")
    safe = ns.read(tmp_path / "maze.txt")[0].safe
    copy, plain = pickle.loads(pickle.dumps(safe)), ns.Safe(["01"], "2sx3s")
    assert {safe, copy, plain} == {safe}
    assert copy.path("0-2") == safe.path("0-2") == ["0-0", "1-0", "1-1", "1-2", "0-2"]
    for same in (safe, copy, safe.with_start("0-0")):
        assert same.plot("0-2").svg() == safe.plot("0-2", show="maze").svg()
    strict = ns.read(tmp_path / "maze.txt", moves="diagonal", no_corner_cutting=True)[0]
    assert strict.route().turns == 4
    with pytest.raises(ValueError, match="no target"):
        ns.read(tmp_path / "maze.txt", targets=False)[0].route()


def test_only_a_survey_takes_a_case_with_several_starts(tmp_path):
    (tmp_path / "maze.txt").write_text("S#S\n.#E\n")
    cases = ns.read(tmp_path / "maze.txt")
    assert list(ns.survey(cases)["parts"]) == [2]
    with pytest.raises(ValueError, match="several starts"):
        ns.analyze(cases)
    with pytest.raises(ValueError, match="several starts"):
        ns.build(tmp_path / "tables.nst", cases)
