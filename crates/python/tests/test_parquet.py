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
