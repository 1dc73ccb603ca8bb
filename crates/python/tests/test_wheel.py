"""What the wheel installs beside the module."""

import signal
import subprocess
import sys
from importlib import metadata
from subprocess import PIPE

import pytest

import ninja_safe as ns

ENDLESS = ["generate", "--count", "1000000000"]


def test_the_command_runs_without_python(program):
    assert not program.read_bytes().startswith(b"#!")
    said = subprocess.run([program, "--version"], capture_output=True, check=True, text=True)
    assert said.stdout.split() == ["ninja-safe", ns.__version__]


def test_a_closed_pipe_ends_the_command_quietly(program):
    with subprocess.Popen([program, *ENDLESS], stdout=PIPE, stderr=PIPE) as command:
        assert command.stdout.readline()
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_ends_the_command_quietly(program):
    # A test that runs in the background inherits a SIGINT that is ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([program, *ENDLESS], stdout=PIPE, stderr=PIPE) as command:
        signal.signal(signal.SIGINT, inherited)
        assert command.stdout.readline()
        command.send_signal(signal.SIGINT)
        assert (command.stderr.read(), command.wait()) == (b"", -signal.SIGINT)


def test_the_licence_notices_are_there():
    notices = metadata.distribution("ninja-safe").read_text("licenses/NOTICES.txt")
    assert all(name in notices for name in ["pyo3", "clap", "Apache Arrow", "OPEN FONT LICENSE"])
