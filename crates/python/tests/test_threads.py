"""Long calls let other threads run, stop on Ctrl-C, and work after a fork.

Each script runs in an interpreter of its own, which a hang or a stray signal cannot outlive.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import ninja_safe as ns

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

PRELUDE = """
import itertools, os, signal, threading, time
import numpy as np
import ninja_safe as ns
"""

# The signal comes from a thread, which could not send it if the call held the GIL.
INTERRUPT = """
signal.signal(signal.SIGINT, signal.default_int_handler)
SLOW = "32768x16384:A,B,A+B,A-B,2A+B,A+2B"
slow, far = ns.Safe(["5-?", "30000-?", "?-5", "?-16000"], SLOW, "99-99"), "31000-8000"
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    pass
else:
    raise SystemExit("the call ended by itself")
assert ns.analyze([ns.Safe()])["reachable"][0] == 10_000
# The work itself stops too, and not only the wait for it.
while True:
    before = time.process_time()
    time.sleep(0.3)
    if time.process_time() - before < 0.01:
        break
"""


def run(script):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + script], capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")


@posix
@pytest.mark.parametrize(
    "call",
    [
        "slow.distances()",
        "slow.turns(far)",
        "slow.analyze()",
        "ns.Safe(lock='512s^2').survey(pairs=True)",
        "ns.survey([ns.Safe(lock='90s^2')] * 4096, pairs=True)",
        "ns.analyze(ns.generate(count=10**12), summary=True)",
        "ns.Safe(itertools.repeat('0001'))",
        "ns.Safe(np.broadcast_to(np.int8(1), (10**14, 4)))",
        "os.mkfifo('silent'); ns.read('silent')",
    ],
)
def test_ctrl_c_stops(call):
    run(INTERRUPT.format(call=call))


@posix
def test_an_interrupted_build_leaves_the_old_file():
    ns.build("t.nst", {"old": ns.Safe()})
    run(INTERRUPT.format(call="ns.build('t.nst', {'new': slow})"))
    assert list(ns.Oracle("t.nst")) == ["old"]
    assert not list(Path().glob("*.tmp"))


@posix
def test_a_forked_child_gets_threads_of_its_own():
    run("""
import multiprocessing, warnings
warnings.simplefilter("ignore", DeprecationWarning)
def work(seed):
    ns.build(f"{seed}.nst", ns.generate(count=20, seed=seed))
    return ns.analyze(ns.Oracle(f"{seed}.nst"))["reachable"].tolist()
expected = [work(seed) for seed in range(3)]
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(work, range(3)) == expected
""")


@pytest.mark.parametrize("lock", ["10^4", "128^3"])
def test_threads_share_a_safe(lock):
    [case], [twin] = (ns.generate(lock=lock, blockages="35%") for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: case.safe.distances(), range(4)))
    assert all((turns == twin.safe.distances()).all() for turns in found)


@posix
def test_a_child_does_not_wait_for_a_search_that_its_parent_began():
    run("""
import warnings
warnings.simplefilter("ignore", DeprecationWarning)
[case] = ns.generate(lock="1500^2", blockages="35%")
for delay in (0.001, 0.01, 0.05):
    safe = case.safe.with_start(case.safe.start)
    thread = threading.Thread(target=safe.distances)
    thread.start()
    time.sleep(delay)
    if (child := os.fork()) == 0:
        signal.alarm(100)
        os._exit(int(safe.distances().max() < 100))
    assert os.waitpid(child, 0)[1] == 0
    thread.join()
""")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_a_search_with_no_room_is_a_memory_error():
    run("""
import resource
safe = ns.Safe(["5-?", "30000-?"], "32768^2:A,B,A+B")
ns.analyze([ns.Safe()])
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + (100 << 20), -1))
for call in (safe.distances, safe.analyze, safe.parts, safe.mask):
    try:
        call()
    except MemoryError:
        continue
    raise SystemExit(f"{call.__name__} found room")
assert ns.Safe().turns("0011") == 2
""")
