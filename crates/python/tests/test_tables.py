"""Table files, and the errors of files."""

import errno
import gc
import os
import pickle
from pathlib import Path

import pytest

import ninja_safe as ns

FREE, DETOUR = ns.Safe(), ns.Safe(["0001"])


def test_an_oracle_is_a_read_only_mapping():
    ns.build(Path("t.nst"), {"b": DETOUR, "a": FREE, "again": DETOUR})
    oracle = ns.Oracle(b"t.nst")
    assert list(oracle.items()) == [("b", DETOUR), ("a", FREE), ("again", DETOUR)]
    assert (len(oracle), "a" in oracle, pickle.loads(pickle.dumps(oracle))) == (3, True, oracle)
    for name in ("c", 3, None, "\ud800", "x" * 5000):
        assert oracle.get(name) is None
        with pytest.raises(KeyError) as raised:
            oracle[name]
        assert raised.value.args == (name,)
    with pytest.raises(TypeError):
        oracle["c"] = FREE


def test_a_safe_outlives_its_oracle_and_its_file():
    ns.build("t.nst", {"a": DETOUR})
    safe = ns.Oracle("t.nst")["a"]
    gc.collect()
    ns.build("t.nst", {"a": FREE})
    assert ns.Oracle("t.nst")["a"].turns("0002") == 2
    os.remove("t.nst")
    assert (safe.turns("0002"), safe.analyze()) == (4, DETOUR.analyze())


def test_a_file_is_rebuilt_from_its_own_oracle():
    ns.build("t.nst", {"a": DETOUR, "b": FREE})
    ns.build("t.nst", {name: safe for name, safe in ns.Oracle("t.nst").items() if name != "b"})
    assert dict(ns.Oracle("t.nst")) == {"a": DETOUR}
    ns.build("t.nst", {})
    assert not ns.Oracle("t.nst")


def test_a_failed_build_changes_nothing():
    ns.build("t.nst", {"a": FREE})
    for error, words, safes in [
        (ValueError, "replace=True", {"new": FREE, "a": DETOUR}),
        (ValueError, "different safe", [("b", FREE), ("b", DETOUR)]),
        (ValueError, "no name", [FREE]),
        (ValueError, "name", {"x" * 5000: FREE}),
        (TypeError, "found int", {1: FREE}),
        (TypeError, "found list", {"b": ["0001"]}),
        (ZeroDivisionError, "zero", ((str(1 / n), FREE) for n in (1, 0))),
    ]:
        with pytest.raises(error, match=words):
            ns.build("t.nst", safes, append=True)
        assert dict(ns.Oracle("t.nst")) == {"a": FREE}
        assert not list(Path().glob("*.tmp"))
    ns.build("t.nst", {"a": DETOUR}, append=True, replace=True)
    assert dict(ns.Oracle("t.nst")) == {"a": DETOUR}


@pytest.mark.parametrize("call", [ns.Oracle, ns.read, lambda path: ns.build(path, {})])
def test_bad_paths(call):
    with pytest.raises(FileNotFoundError) as raised:
        call("nowhere/t.nst")
    assert (raised.value.errno, raised.value.filename) == (errno.ENOENT, "nowhere/t.nst")
    os.mkdir("folder")
    with pytest.raises(IsADirectoryError):
        call("folder")
    with pytest.raises(ValueError, match=r"(?i)nul"):
        call("a\0b")
    with pytest.raises(TypeError):
        call(3)


def test_damage_anywhere_is_an_error_or_harmless():
    ns.build("t.nst", {"a": DETOUR})
    whole, refused = Path("t.nst").read_bytes(), 0
    for at in range(len(whole)):
        Path(f"{at}.nst").write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        try:
            assert ns.Oracle(f"{at}.nst")["a"].turns("0002") == 4
        except ValueError as error:
            refused += str(error).startswith(f"{at}.nst: ")
    assert refused > len(whole) / 2
