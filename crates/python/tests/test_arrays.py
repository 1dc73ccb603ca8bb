"""Arrays of every type, layout and shape, against plain references."""

import tracemalloc
from collections import deque

import numpy as np
import pandas
import pytest
from scipy import ndimage

import ninja_safe as ns
from ninja_safe import _arrays

NUMBERS = ["i1", "u1", ">i2", "<u2", ">u4", "i4", ">i8", "i8", "u8", "f2", ">f4", "f8", "g", "O"]


def layouts(array):
    """The same values, laid out in other ways."""
    yield array
    yield np.asfortranarray(array)
    yield np.flip(np.flip(array).copy())
    yield np.repeat(array, 2, axis=-1)[..., ::2]
    if array.dtype != object:
        yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def queue_search(mask, wraps, start):
    turns, queue = np.full(mask.shape, -1), deque()
    if not mask[start]:
        turns[start] = 0
        queue.append(start)
    while queue:
        here = queue.popleft()
        for axis, side in enumerate(mask.shape):
            for slot in (here[axis] - 1, here[axis] + 1):
                there = (*here[:axis], slot % side, *here[axis + 1 :])
                if (wraps[axis] or 0 <= slot < side) and not mask[there] and turns[there] < 0:
                    turns[there] = turns[here] + 1
                    queue.append(there)
    return turns


@pytest.fixture(params=["whole", "cut"])
def _chunks(request, monkeypatch):
    if request.param == "cut":
        monkeypatch.setattr(_arrays, "CHUNK_SITES", 13)
        monkeypatch.setattr(_arrays, "CHUNK_CODES", 3)


@pytest.mark.parametrize("share", [0, 0.05, 0.35, 0.7, 1])
@pytest.mark.parametrize("shape", [(2,), (70,), (41, 33), (5, 6, 7), (2,) * 9])
def test_distances_and_parts(random, shape, share):
    mask, wraps = random.random(shape) < share, random.random(len(shape)) < 0.5
    start = tuple(random.integers(shape))
    safe, expected = ns.Safe.from_mask(mask, wraps, start=start), queue_search(mask, wraps, start)
    everything = np.stack(np.indices(shape), axis=-1)
    np.testing.assert_array_equal(safe.turns(everything), expected)
    np.testing.assert_array_equal(safe.distances(), expected)
    labels = ns.Safe.from_mask(mask, wrap=False).parts()
    np.testing.assert_array_equal(labels, ndimage.label(~mask)[0], strict=True)


def test_a_lock_that_all_threads_share(random):
    mask = random.random((257, 256, 256), np.float32) < 0.02
    mask[0, 0, 0] = False
    safe, targets = ns.Safe.from_mask(mask, wrap=False), random.integers(256, size=(200, 3))
    one_by_one = safe.turns(targets)
    np.testing.assert_array_equal(safe.distances()[tuple(targets.T)], one_by_one)
    np.testing.assert_array_equal(safe.parts(), ndimage.label(~mask)[0])


@pytest.mark.usefixtures("_chunks")
@pytest.mark.parametrize("dtype", [*NUMBERS, "?", "c16", "m8[s]"])
def test_masks_of_any_type(random, dtype):
    values = random.integers(3, size=(3, 7, 5))
    for mask in layouts(values.astype(dtype)):
        np.testing.assert_array_equal(ns.Safe.from_mask(mask).mask(), values != 0, strict=True)


def test_masks_whose_truth_is_odd():
    for mask in (np.array([0, 2, 128], "u1").view("?"), [0, np.nan, 0.1], [None, 2**70, -1]):
        assert ns.Safe.from_mask(mask).blockages() == ["1", "2"]
    assert ns.Safe.from_mask(np.broadcast_to([1, 0], (2, 2))).blockages() == ["00", "10"]
    assert ns.Safe.from_mask(pandas.DataFrame({"mask": [0, 1], "b": [0, 0]})).blockages() == ["10"]
    with pytest.raises(ValueError, match="filled"):
        ns.Safe.from_mask(np.ma.array([0, 1], mask=[1, 0]))


@pytest.mark.usefixtures("_chunks")
@pytest.mark.parametrize("dtype", NUMBERS)
def test_slots_of_any_type(random, dtype):
    slots, safe = random.integers(10, size=(2, 9, 4)), ns.Safe(["0001", "?9??"])
    expected = safe.distances()[tuple(np.moveaxis(slots, -1, 0))]
    for rows in layouts(slots.astype(dtype)):
        np.testing.assert_array_equal(safe.turns(rows), expected, strict=True)
        assert ns.Safe(rows) == ns.Safe(slots.reshape(-1, 4).tolist())


@pytest.mark.usefixtures("_chunks")
@pytest.mark.parametrize("dtype", ["U5", ">U9", "S5", "O", "U2000"])
def test_strings_of_any_type(dtype):
    codes, safe = np.array([["0-1", "39-2"], ["10-10", "0-0"]], dtype), ns.Safe(lock="40^2")
    for texts in layouts(codes):
        assert safe.turns(texts).tolist() == [[1, 3], [20, 0]]
        assert ns.Safe(texts, "40^2").blockages() == ["0-0", "0-1", "10-10", "39-2"]


def test_one_target_or_many():
    safe = ns.Safe()
    for one in ("0012", (0, 0, 1, 2), [0, 0, 1, 2], np.array([0, 0, 1, 2]), np.array("0012")):
        assert type(safe.turns(one)) is int
        assert safe.turns(one) == 3
    for many in (["0012"], ("0012",), [(0, 0, 1, 2)], iter(["0012"]), pandas.Series(["0012"])):
        assert safe.turns(many).tolist() == [3]
    for none in ([], np.array([]), np.zeros((0, 4), int), np.zeros(0, "U4"), np.zeros((0, 4), "O")):
        assert safe.turns(none).shape == (0,)
        assert ns.Safe(none) == safe
    assert safe.turns(np.zeros((1,) * 31 + (4,), int)).shape == (1,) * 31


@pytest.mark.parametrize(
    "shape",
    [
        (),
        (0,),
        (3, 0),
        (1,),
        (5, 1),
        (1,) * 32,
        (2,) * 31,
        (32769,),
        (1025, 1024, 1024),
        (2**31,) * 2,
    ],
)
def test_masks_past_a_limit_are_refused_before_any_copy(shape):
    tracemalloc.start()
    with pytest.raises(ValueError, match="expected"):
        ns.Safe.from_mask(np.broadcast_to(np.int8(1), shape))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20


@pytest.mark.parametrize(
    "slots",
    [
        np.array([[0, 0, 0, 10]]),
        np.array([[0, 0, 0, -1]]),
        np.array([[0, 0, 0, 2**32]]),
        np.array([[0, 0, 0, 2**64 - 1]], "u8"),
        np.array([[0, 0, 0, 2**99]], object),
        *(np.array([[0, 0, 0, odd]]) for odd in (0.5, np.nan, np.inf, 1e300)),
        *(np.zeros(shape, int) for shape in [(), (3,), (4, 3), (2, 0), (0, 5)]),
        np.array(["0001", "00\u06601"]),
        np.array([""]),
        [(0, 0, 0)],
        [range(10**15)],
    ],
    ids=repr,
)
def test_bad_codes_are_refused(slots):
    for call in (ns.Safe, ns.Safe().turns):
        with pytest.raises(ValueError, match="found"):
            call(slots)


@pytest.mark.parametrize("dtype", ["c8", "M8[s]", "V4", "i4,i4"])
def test_arrays_that_hold_no_codes_are_refused(dtype):
    with pytest.raises(TypeError, match="expected slots or strings"):
        ns.Safe().turns(np.zeros((2, 4), dtype))


def test_a_result_too_large_for_memory_raises():
    with pytest.raises(MemoryError):
        ns.Safe().turns(np.broadcast_to(np.int8(0), (2**58, 4)))


def test_nothing_is_shared_with_the_caller():
    mask = np.zeros((4, 4), bool)
    safe = ns.Safe.from_mask(mask)
    mask[0, 1] = True
    safe.distances()[0, 1] = 9
    assert safe.distances()[0, 1] == 1


@pytest.mark.parametrize("connectivity", [1, 2, 3])
def test_connectivity_is_that_of_image_tools(connectivity):
    solid = np.random.default_rng(connectivity).random((9, 8, 7)) < 0.75
    labels, _ = ndimage.label(~solid, ndimage.generate_binary_structure(3, connectivity))
    assert (ns.Safe.from_mask(solid, False, connectivity).parts() == labels).all()
    # A step that cuts no corner could also be made one axis at a time.
    strict = ns.Safe.from_mask(solid, False, connectivity, cut_corners=False)
    assert (strict.parts() == ndimage.label(~solid)[0]).all()


@pytest.mark.parametrize("connectivity", [0, 3, -1])
def test_connectivity_is_at_most_the_axes(connectivity):
    with pytest.raises(ValueError, match="expected 1 to 2"):
        ns.Safe.from_mask(np.eye(3), connectivity=connectivity)


def test_blocked_turns_are_pairs_or_an_array():
    slots = [[(0, 0), (0, 1)], [(2, 1), (1, 1)]]
    texts = [["00", "01"], ["21", "11"]]
    for turns in (slots, np.array(slots), texts, np.array(texts), iter(["00/01", "11/21"])):
        assert ns.Safe("22", "3^2", blocked_turns=turns) == ns.Safe("22,00/01,11/21", "3^2")
    for turns in ([["00"]], [["00", "01", "02"]], [["00", "11"]], np.zeros((2, 2), int)):
        with pytest.raises(ValueError, match="expected"):
            ns.Safe(lock="3^2", blocked_turns=turns)
