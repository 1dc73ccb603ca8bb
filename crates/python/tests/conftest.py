import json
import os
import subprocess

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def random():
    return np.random.default_rng(int(os.environ.get("NINJA_SAFE_SEED", 752)))


@pytest.fixture
def command():
    """Runs the command that NINJA_SAFE names, else the installed one, and returns its JSON rows."""

    def run(line):
        program = os.environ.get("NINJA_SAFE", "ninja-safe")
        done = subprocess.run([program, *line.split()], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return [json.loads(row) for row in done.stdout.splitlines() if row.startswith("{")]

    return run
