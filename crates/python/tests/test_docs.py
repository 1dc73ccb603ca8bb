"""Runs the examples in the docstrings and the manual."""

import doctest
import inspect
import shutil
from pathlib import Path

import numpy as np
import pytest

import ninja_safe as ns

CRATE = Path(__file__).resolve().parents[1]
ROOT = CRATE.parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): blocks
    for page in [CRATE / "README.md", ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    if (blocks := page.read_text(encoding="utf-8").split("```pycon")[1:])
}
PUBLIC = {name: getattr(ns, name) for name in ns.__all__}


def passes(text, name, names):
    test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    return tried > 0 and not failed


def test_the_manual_is_found():
    assert any(page.startswith("docs/") for page in PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_pages(page):
    shutil.copytree(ROOT / "data", "data")
    assert passes("\n".join(block.split("```")[0] for block in PAGES[page]), page, {})


METHODS = {
    f"Safe.{name}": getattr(ns.Safe, name)
    for name, _ in inspect.getmembers(ns.Safe, inspect.isroutine)
    if not name.startswith("_")
}
DOCUMENTED = {"ninja_safe": ns, **PUBLIC, **METHODS}


@pytest.mark.parametrize("name", DOCUMENTED)
def test_every_call_has_an_example_that_holds(name):
    assert passes(inspect.getdoc(DOCUMENTED[name]), name, {"np": np, **PUBLIC})


def test_the_types_are_shipped():
    folder = Path(ns.__file__).parent
    assert (folder / "py.typed").exists()
    assert (folder / "_native.pyi").exists()
