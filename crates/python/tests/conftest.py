import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def random():
    return np.random.default_rng(int(os.environ.get("NINJA_SAFE_SEED", 752)))


@pytest.fixture
def program():
    """The command that was installed with the package."""
    return Path(shutil.which("ninja-safe", path=sysconfig.get_path("scripts")))


@pytest.fixture
def command(program):
    """Runs the command, and returns its JSON rows."""

    def run(line):
        done = subprocess.run([program, *line.split()], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return [json.loads(row) for row in done.stdout.splitlines() if row.startswith("{")]

    return run
