"""Safes on locks of over 2^30 codes."""

import pickle

import numpy as np
import pytest

import ninja_safe as ns

ONE, TWO = "0" * 39 + "1", "0" * 39 + "2"


def slots(code):
    return tuple(map(int, code))


@pytest.mark.parametrize(
    "blocked", [ONE, [ONE], [ONE.encode()], [slots(ONE)], np.array([ONE]), np.array([slots(ONE)])]
)
def test_codes_come_in_every_form(blocked):
    safe = ns.Safe(blocked, "10^40")
    assert safe.blockages() == [ONE]
    assert safe.turns(TWO) == safe.turns(slots(TWO)) == safe.turns(np.array(slots(TWO))) == 4
    assert safe.turns([ONE, TWO]).tolist() == safe.turns(np.array([ONE, TWO])).tolist() == [-1, 4]
    assert (len(safe.path(TWO)), safe.path(TWO)[-1], safe.path(ONE)) == (5, TWO, [])


def test_it_is_a_value_like_any_other_safe():
    safe = ns.Safe(["1" + "?" * 39], "10^40", ONE, blocked_turns=[(TWO, slots(ONE))])
    assert (safe.shape, safe.start, safe.turns(TWO)) == ((10,) * 40, ONE, 3)
    for again in (pickle.loads(pickle.dumps(safe)), eval(repr(safe), {"Safe": ns.Safe})):
        assert (again, hash(again)) == (safe, hash(safe))
    assert safe not in (safe.with_start(TWO), ns.Safe(lock="10^40", start=ONE), ns.Safe())


@pytest.mark.parametrize(("side", "presses"), [(4, 4), (5, 15), (6, 28)])
def test_a_board_needs_no_target(side, presses):
    why = ns.Safe(lock=f"lights:{side}x{side}", start="1" * side**2).explain()
    assert why["turns"] == len(why["steps"]) == presses
    assert (why["seal"] is None) == (side > 4)


def test_what_it_cannot_do_is_refused():
    safe = ns.Safe(lock="10^40")
    for call in (safe.distances, safe.mask, safe.analyze, lambda: ns.survey([safe])):
        with pytest.raises(ValueError, match=r"over 2\^30 codes"):
            call()
    with pytest.raises(ValueError, match="target"):
        safe.explain()
    with pytest.raises(ValueError, match="12"):
        safe.turns("12")
    with pytest.raises(ValueError, match="256 wheels"):
        ns.Safe(lock="2^257")
    with pytest.raises(TypeError):
        safe.with_start(12)


def test_a_search_stops_at_its_budget():
    walls = [f"{wall}-{slot}-?-?" for wall in (2, 5) for slot in range(2000)]
    safe = ns.Safe(walls, "2000^4")
    with pytest.raises(TimeoutError, match="2 million"):
        pickle.loads(pickle.dumps(safe.with_budget(work=2))).turns((3, 0, 0, 0))
    with pytest.raises(MemoryError, match="1 MiB"):
        safe.with_budget(memory=1).turns((3, 0, 0, 0))
