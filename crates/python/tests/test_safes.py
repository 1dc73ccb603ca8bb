"""Safes as Python values, and their errors."""

import copy
import inspect
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import ninja_safe as ns

SAFES = [
    ns.Safe(),
    ns.Safe(["0001", "0000/0010"], start="1234"),
    ns.Safe(["1?????", "000001", "000000/000010"], "10^6"),
    ns.Safe(["3-4"], "40sx50:A+B,2B:one-way", (1, 0)),
    ns.Safe.from_mask(np.indices((9, 9, 9)).sum(axis=0) % 3),
]


@pytest.mark.parametrize("safe", SAFES, ids=repr)
def test_copies_are_equal(safe):
    copies = [pickle.loads(pickle.dumps(safe, n)) for n in range(pickle.HIGHEST_PROTOCOL + 1)]
    copies += [copy.deepcopy(safe), ns.Safe(safe.blockages(), safe.lock, safe.start)]
    for other in copies:
        assert (other, hash(other), repr(other)) == (safe, hash(safe), repr(safe))
    assert SAFES.count(safe) == 1
    assert safe != safe.lock


def test_reprs():
    for safe in SAFES[:4]:
        assert eval(repr(safe), vars(ns)) == safe
    assert repr(SAFES[4]) == "<Safe on 9^3 from 000, blocked codes: 486>"


def test_pickles_are_small():
    assert len(pickle.dumps(ns.Safe(["1????????", "000000001"], "10^9"))) < 200
    assert len(pickle.dumps(ns.Safe(["1???", "2???"]))) < 10_000 / 8 + 200


def test_an_old_pickle_opens():
    safe = ns.Safe.__new__(ns.Safe)
    safe.__setstate__(("5^2", "01", b"\4", b"\3\0\0\0", ["4?"], b"\0\0\0\0\5\0\0\0"))
    assert safe == ns.Safe(["02", "03", "4?", "00/10"], "5^2", "01")


def test_one_string_is_a_list():
    assert ns.Safe("0001, 0002 1??3") == ns.Safe({"0001", "0002", "1??3"})


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (ValueError, "4 characters", lambda: ns.Safe(["12345"])),
        (ValueError, "4 characters", lambda: ns.Safe().turns("1??3")),
        (ValueError, "one turn apart", lambda: ns.Safe(["0000/0002"])),
        (ValueError, r"2\^30", lambda: ns.Safe(lock="10^10").distances()),
        (ValueError, "from_mask", lambda: ns.Safe(np.zeros((4, 4), bool))),
        (ValueError, "each of the 2", lambda: ns.Safe.from_mask(np.eye(2), [True])),
        (ValueError, r"\[9, 9, 9, 9\]", lambda: ns.Safe(start=(0, 0))),
        (ValueError, "one-way", lambda: ns.Safe(lock="10^9:one-way").parts()),
        (ValueError, "262144", lambda: ns.Safe(lock="10^9").survey(pairs=True)),
        (ValueError, "16777216", lambda: ns.Safe(lock="10^9").plot()),
        (ValueError, "no target", lambda: ns.Safe().plot(show="path")),
        (ValueError, "turns, detour, path", lambda: ns.Safe().plot(show="all")),
        (ValueError, r"\.svg or \.png", lambda: ns.Safe().plot().save("map.gif")),
        (FileNotFoundError, "map", lambda: ns.Safe().plot().save("nowhere/map.svg")),
        (TypeError, "found int", lambda: ns.Safe([201])),
        (TypeError, "found int", lambda: ns.Safe().turns(202)),
        (TypeError, "found NoneType", lambda: ns.Safe().path(None)),
        (TypeError, "found set", lambda: ns.Safe().path({0, 1, 2, 3})),
        (TypeError, "float", lambda: ns.Safe().turns((0.5, 0, 0, 0))),
        (TypeError, "expected a lock", lambda: ns.Safe(lock=(10, 10))),
    ],
)
def test_errors(error, words, call):
    with pytest.raises(error, match=words):
        call()


def test_pictures():
    picture = ns.Safe(["0001"]).plot("0002", name="<b>&")
    assert "<b>&" in "".join(ElementTree.fromstring(picture._repr_svg_()).itertext())
    picture.save(Path("map.PNG"))
    assert Path("map.PNG").read_bytes() == picture.png()
    assert repr(picture) == f"<Picture of {picture.size[0]} x {picture.size[1]} pixels>"


def test_a_large_lock_is_explained_only_by_its_way():
    explained = ns.Safe(lock="10^9").explain("000000002")
    assert (explained["turns"], explained["shortest_paths"]) == (2, None)


def test_text_is_not_taken_for_true():
    for mask in ([["0", "1"], ["0", "0"]], np.array([[0, "0"], [0, 0]], object)):
        with pytest.raises(TypeError, match="in the mask"):
            ns.Safe.from_mask(mask)
    for wrap in ("no", [True, "no"]):
        with pytest.raises(TypeError, match="in wrap"):
            ns.Safe.from_mask(np.eye(2), wrap)


def test_a_summary_that_merges_unlike_safes_warns():
    with pytest.warns(UserWarning, match="blocked turns"):
        merged = ns.analyze([ns.Safe(), ns.Safe(["0000/0001"])], summary=True)
    assert len(merged["lock"]) == 1


def test_a_picture_is_pickled_and_shown_as_a_png():
    picture = ns.Safe(["0001"]).plot((0, 0, 0, 2), show="detour", name="door")
    assert pickle.loads(pickle.dumps(picture)).svg() == picture.svg()
    starts = (code for code in ["0??", "888"])
    picture = ns.Safe(lock="9s^3").plot(["444", "555"], starts=starts, costs=[1, 2, 3], slice="B=4")
    assert "Costs from 82 open starts, at B=4" in picture.svg()
    assert pickle.loads(pickle.dumps(picture)).svg() == picture.svg()
    assert picture._repr_png_() == picture.png()


def test_the_source_of_every_public_item_is_found():
    for name in ns.__all__:
        assert f" {name}" in inspect.getsource(getattr(ns, name))
