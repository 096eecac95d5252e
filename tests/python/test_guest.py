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


def test_forks_beside_a_busy_thread():
    is_over = threading.Event()

    def keep_busy():
        while not is_over.is_set():
            sb.solve(HARD)

    busy = threading.Thread(target=keep_busy)
    busy.start()
    try:
        for _ in range(int(os.environ.get("SUDOKU_FORKS", 500))):
            if (child := os.fork()) == 0:
                signal.alarm(20)
                os._exit(sb.solve(HARD).status != "solved")
            assert os.waitpid(child, 0)[1] == 0
    finally:
        is_over.set()
        busy.join()


@pytest.mark.parametrize("has_other_end", [False, True])
@pytest.mark.parametrize("use", [sb.read, lambda path: sb.write(path, sb.grids(5000, 1, method="template"))])
def test_ctrl_c_on_a_named_pipe(use, has_other_end):
    os.mkfifo("pipe")
    with open("pipe" if has_other_end else os.devnull, "r+b", buffering=0):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            use("pipe")


def test_a_path_with_a_nul_is_refused():
    sb.write("a.txt", [HARD])
    for use in sb.read, lambda path: sb.write(path, sb.grids(1, 1)):
        with pytest.raises(ValueError, match="null byte"):
            use("a.txt\0.csv")
    assert sb.to_strings(sb.read("a.txt").puzzles) == [HARD]


def test_options_in_messages_are_keywords_and_the_users_text_is_not():
    with pytest.raises(ValueError, match=r"^max_guesses= must be .*, not .--max-rating.$"):
        sb.solve(HARD, max_guesses="--max-rating")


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
        lambda: sb.generate(100, 1, depth=3),
    ],
)
def test_ctrl_c(endless):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert sb.solve([HARD] * 600).status[-1] == "solved"
