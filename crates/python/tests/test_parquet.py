"""Parquet is read as data frame libraries write it by default."""

import duckdb
import pandas
import polars
import pytest

import ninja_safe as ns

WRITERS = {
    "pandas": lambda columns, path: pandas.DataFrame(columns).to_parquet(path),
    "polars": lambda columns, path: polars.DataFrame(columns).write_parquet(path),
    "duckdb": lambda columns, path: duckdb.from_df(pandas.DataFrame(columns)).write_parquet(path),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_cases_come_back(writer, command):
    cases = list(ns.generate(count=300, blockages=[0, 3, 700]))
    columns = {
        "name": [case.name for case in cases],
        "blocked": [list(case.safe.blockages()) for case in cases],
        "target": [case.target for case in cases],
    }
    WRITERS[writer](columns, "cases.parquet")
    assert ns.read("cases.parquet") == cases
    rows = command("solve cases.parquet --format jsonl")
    assert [row["turns"] for row in rows] == [case.safe.turns(case.target) for case in cases]


@pytest.mark.parametrize("writer", WRITERS)
def test_carried_columns_keep_their_values_and_types(writer, command):
    carried = {
        "id": [7, 8],
        "weight": [0.5, None],
        "note": [None, "b"],
        "good": [True, False],
        "tags": [[1, 2], [3]],
    }
    WRITERS[writer]({"blocked": ["0001", "0002"], "target": ["0002"] * 2, **carried}, "in.parquet")
    command(f"solve in.parquet --carry {','.join(carried)} --out out.parquet")
    given, written = (polars.read_parquet(f"{name}.parquet") for name in ("in", "out"))
    assert written[list(carried)].equals(given[list(carried)])
    assert written[list(carried)].schema == given[list(carried)].schema
