"""The module in someone else's process."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sudoku_batch as sb

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def work(seed):
    return sb.to_strings(sb.solve(sb.generate(600, seed, threads=3).puzzles, threads=3).solutions)


def test_several_threads_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(4))) == [work(seed) for seed in range(4)]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_after_the_parent_has_called(method):
    expected = [work(seed) for seed in range(2)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(work, range(2)).get(60) == expected


def test_no_thread_or_handler_is_left_and_nothing_is_printed(capfd):
    def state():
        with open("/proc/self/status") as status:
            return [line for line in status if line.startswith(("SigCgt", "SigIgn", "SigBlk"))]

    threading.Thread(target=int).start()
    before, threads = state(), set(os.listdir("/proc/self/task"))
    sb.write("a.txt.zst", [*work(1), "damaged"])
    assert state() == before
    assert len(set(os.listdir("/proc/self/task")) - threads) <= 1  # which may still be on its way out
    assert capfd.readouterr() == ("", "")
    sb.solve([HARD], progress=True)
    assert capfd.readouterr().err.endswith("1 done, 100%\n")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: sb.count("." * 81, limit=0),
        lambda: sb.count("." * 256, limit=0, shape="16x16"),
        lambda: sb.rate([HARD] * 100_000),
        lambda: sb.generate(100, depth=3),
    ],
)
def test_ctrl_c(endless):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert sb.solve([HARD] * 600).status[-1] == "solved"
