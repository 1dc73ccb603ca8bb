"""The package and the command give the same results, and read each other's files."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas
import polars
import pytest

import ninja_safe as ns

ROWS = [
    {"name": "plain", "blocked": ["0001", "0010", "1??3"], "target": "0011"},
    {"name": "jammed", "blocked": ["0000"], "target": "0011"},
    {"name": "maze \u00e9", "lock": "9sx40", "blocked": ["?-3", "0-0/1-0"], "target": "8-4"},
    {
        "name": "chest",
        "lock": "7s^3:A-B,B+C,C",
        "blocked": ["331"],
        "start": "303",
        "target": "333",
    },
    {"name": "large", "lock": "10^5", "blocked": ["1????", "00000/00001"], "target": "20001"},
]


@pytest.fixture
def cases():
    Path("cases.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return ns.read(Path("cases.jsonl"))


def test_answers(cases, command):
    rows = command("solve cases.jsonl --path --format jsonl")
    ours = [(c.name, c.safe.turns(c.target), c.safe.path(c.target)) for c in cases]
    assert ours == [(row["name"], row["turns"], row["path"]) for row in rows]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: ascii(row["name"]))
def test_explanations_and_pictures(row, command):
    Path("one.jsonl").write_text(json.dumps(row))
    [case] = ns.read("one.jsonl")
    assert [case.safe.explain(case.target)] == command(
        "explain --blocked-file one.jsonl --format json"
    )
    for show in ("turns", "detour", "path"):
        command(f"plot --blocked-file one.jsonl --show {show} --out theirs.svg")
        case.safe.plot(case.target, show=show, name=case.name).save("ours.svg")
        assert Path("ours.svg").read_bytes() == Path("theirs.svg").read_bytes()


@pytest.mark.parametrize(
    ("study", "flags"),
    [
        ("analyze", []),
        ("analyze", ["summary"]),
        ("survey", []),
        ("survey", ["summary"]),
        ("survey", ["pairs", "weak_points"]),
    ],
)
@pytest.mark.filterwarnings("ignore:safes that differ only")
def test_rows_and_columns(study, flags, command):
    Path("small.jsonl").write_text("\n".join(map(json.dumps, ROWS[:4])))
    cases, options = ns.read("small.jsonl"), dict.fromkeys(flags, True)
    typed = " ".join("--" + flag.replace("_", "-") for flag in flags)
    rows = command(f"{study} small.jsonl {typed} --format jsonl")
    columns = getattr(ns, study)(cases, **options)
    assert polars.DataFrame(columns, nan_to_null=True).to_dicts() == rows
    pandas.testing.assert_frame_equal(pandas.DataFrame(columns), pandas.DataFrame(rows))
    assert list(pandas.DataFrame(getattr(ns, study)({}, **options))) == list(rows[0])
    if "summary" not in flags:
        ours = [getattr(case.safe, study)(**options) for case in cases]
        assert json.dumps(ours) == json.dumps([row | {"name": None} for row in rows])


def test_many_safes_keep_their_order():
    series = ns.generate(lock="6^2", blockages=15, count=5000)
    columns = ns.analyze(series)
    assert columns["name"] == [case.name for case in series]
    assert columns["reachable"].tolist() == [case.safe.analyze()["reachable"] for case in series]
    assert ns.survey([ns.Safe(), ("named", ns.Safe())])["name"] == [None, "named"]


def test_table_files_both_ways(cases, command):
    ns.build("ours.nst", cases)
    command("build cases.jsonl --out theirs.nst")
    assert Path("ours.nst").read_bytes() == Path("theirs.nst").read_bytes()
    command("verify ours.nst --deep")
    oracle = ns.Oracle("theirs.nst")
    assert list(oracle) == [case.name for case in cases]
    for case in cases:
        stored = oracle[case.name]
        np.testing.assert_array_equal(stored.distances(), case.safe.distances())
        assert stored.path(case.target) == case.safe.path(case.target)
        assert pickle.loads(pickle.dumps(stored)) == case.safe


def test_generated_cases(command):
    flags = "--lock 12^3 --start 123 --seed 9 --first 4 --count 3 --blockages 90,12.5%"
    command(f"generate --kind random,maze,random-turns {flags} --out cases.jsonl")
    kinds, amounts = ["random", "maze", "random-turns"], [90, "12.5%"]
    series = ns.generate(kinds, 3, 9, blockages=amounts, lock="12^3", start=(1, 2, 3), first=4)
    cases = ns.read("cases.jsonl")
    assert (len(series), list(series)) == (18, cases)
    assert (series[-2], list(series[15:2:-4])) == (cases[-2], cases[15:2:-4])
    assert pickle.loads(pickle.dumps(series[3:])) == pickle.loads(pickle.dumps(cases[3:]))
    with pytest.raises(IndexError):
        series[18]


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "hard"},
        {"count": -1},
        {"count": 2**63},
        {"count": 2**70},
        {"seed": -1},
        {"blockages": 10_000},
        {"blockages": 0.5},
        {"kind": "sealed", "blockages": 1},
    ],
    ids=str,
)
def test_bad_series_are_refused_at_once(options):
    with pytest.raises(ValueError, match=r"found|must|cannot"):
        ns.generate(**options)


def test_reading_with_options():
    Path("codes.txt").write_text("001\n0f0\n")
    with pytest.raises(ValueError, match=r"codes\.txt, line"):
        ns.read("codes.txt")
    [case] = ns.read("codes.txt", lock="16^3", start=(0, 0, 15), targets=False, format="codes")
    assert case == ns.Case("codes", ns.Safe(["001", "0f0"], "16^3", "00f"), "")

    ns.build("t.nst", [case])
    Path("asks.csv").write_text("set,start,target\ncodes,,000\ncodes,000,002\n")
    asks = ns.read("asks.csv", tables=ns.Oracle("t.nst"))
    assert [ask.safe.turns(ask.target) for ask in asks] == [1, 4]
    with pytest.raises(ValueError, match="tables="):
        ns.read("asks.csv")
