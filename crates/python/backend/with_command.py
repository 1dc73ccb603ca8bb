"""The build backend: maturin's, with the `ninja-safe` command added to the wheel.

maturin builds a module or a program, but not both. An entry point would start Python before every
command and leave Ctrl-C and closed pipes to it, so the wheel holds the compiled program itself.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

Settings = Mapping[str, Any] | None

# maturin puts the folder of this name in the wheel, and pip puts its `scripts` on the PATH.
DATA = Path("ninja_safe._native.data")


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _command_in_data(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _command_in_data(config_settings):
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


@contextmanager
def _command_in_data(settings: Settings) -> Iterator[None]:
    command = _compile_command(maturin.get_maturin_pep517_args(settings))
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)


def _compile_command(maturin_arguments: list[str]) -> Path:
    """Builds it for the profile and the target that the module will have."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    parser.add_argument("--locked", action="store_true")
    asked, _ = parser.parse_known_args(maturin_arguments)

    build = [_cargo(), "build", "--package=ninja-safe", "--bin=ninja-safe"]
    # With the module's features, so that no dependency is compiled twice.
    build += ["--package=ninja-safe-python", "--features=ninja-safe-python/extension"]
    build += [f"--profile={asked.profile}", "--message-format=json-render-diagnostics"]
    build += [f"--target={asked.target}"] if asked.target else []
    build += ["--locked"] if asked.locked else []
    messages = subprocess.run(build, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return next(Path(path) for line in messages if (path := json.loads(line).get("executable")))


def _cargo() -> str:
    if "puccinialin" in get_requires_for_build_wheel():
        # There is no Rust, so maturin has asked for this package, which fetches one for the build.
        from puccinialin import setup_rust

        os.environ.update(setup_rust())
    return shutil.which("cargo") or sys.exit("Building ninja-safe needs Rust: https://rustup.rs")
