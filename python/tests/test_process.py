import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
from helpers import HCPE, START, Case, WithoutMemfd

import idaten
from idaten import Board, Loader
from idaten._server import common


def pid_of(loader):
    return loader._started().command._process.pid


def status(pid, field):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(line.split()[1] for line in lines if line.startswith(field + ":"))


def is_running(pid):
    try:
        return status(pid, "State") != "Z"
    except OSError:
        return False


def ends_soon(pid):
    deadline = time.monotonic() + 60
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.01)
    return not is_running(pid)


# Its checks never end in a mate, and are so many that thousands of such boards take hours to search.
SLOW = "9/9/9/9/4k4/9/9/9/K8 b RBSNL 1"


@unittest.skipUnless(sys.platform == "linux", "looks in /proc")
class Process(Case):
    def test_it_ends_with_the_loader(self):
        with Loader(HCPE, 10) as loader:
            batch, pid = next(iter(loader)), pid_of(loader)
            self.assertTrue(is_running(pid))
        self.assertFalse(is_running(pid))
        self.assertEqual(batch.features1[:, 7].sum(), 10)  # one king each
        for _ in loader:
            break
        pid = pid_of(loader)
        del loader
        self.assertFalse(is_running(pid))

    def test_it_ends_when_python_is_killed_even_if_a_fork_lives_on(self):
        program = """if True:
            import idaten, os, sys
            loader = idaten.Loader(sys.argv[1], 10)
            next(iter(loader))
            if os.fork():
                print(loader._feed.command._process.pid, flush=True)
            sys.stdin.read()
        """
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-W", "ignore", "-c", program, HCPE], **pipes) as python:
            pid = int(python.stdout.readline())
            python.kill()
            self.assertTrue(ends_soon(pid))

    def test_it_ends_when_python_is_killed_during_a_search(self):
        program = f"""if True:
            import idaten, os, threading
            boards = idaten.Boards([{SLOW!r}] * 100_000)
            print(boards._server.command._process.pid, flush=True)
            threading.Timer(0.2, os.kill, (os.getpid(), 9)).start()
            boards.mates(7)
        """
        run = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, check=False)
        self.assertEqual(run.returncode, -9)
        self.assertTrue(ends_soon(int(run.stdout)))

    def test_boards_end_theirs_and_raise_its_death(self):
        boards = idaten.Boards("startpos")
        pid = boards._server.command._process.pid
        del boards
        self.assertFalse(is_running(pid))
        boards = self.boards("startpos")
        os.kill(boards._server.command._process.pid, signal.SIGKILL)
        self.assertRaisesRegex(idaten.Error, "killed by signal 9", boards.sfens)
        self.assertRaisesRegex(idaten.Error, "has ended", boards.push, "7g7f")

    def test_a_board_outlives_the_process_that_it_shares(self):
        board = Board("startpos moves 7g7f")
        os.kill(common.server(None).command._process.pid, signal.SIGKILL)
        self.assertRaisesRegex(idaten.Error, "killed by signal 9", board.push, "3c3d")
        board.push("8c8d")
        self.assertEqual(board.history, ["7g7f", "8c8d"])

    def test_ctrl_c_does_not_cost_the_boards(self):
        boards = self.boards([SLOW] * 100_000)
        before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        self.addCleanup(signal.signal, signal.SIGINT, before)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
            boards.mates(7)
        self.assertEqual(boards.sfens([7]), [SLOW])

    def test_its_death_is_raised_and_the_next_loop_starts_another(self):
        loader = Loader(HCPE, 10)
        with self.assertRaisesRegex(idaten.Error, "killed by signal 9"):
            for number, _ in enumerate(loader):
                if number == 3:
                    os.kill(pid_of(loader), signal.SIGKILL)
        self.assertEqual(sum(map(len, loader)), 500)

    def test_batches_are_shared_even_if_python_lacks_memfd_create(self):
        with mock.patch.dict(vars(os)), Loader(HCPE, 10) as loader:
            vars(os).pop("memfd_create", None)
            next(iter(loader))
            self.assertIn("memfd:idaten", Path(f"/proc/{pid_of(loader)}/maps").read_text())

    def test_a_missing_or_wrong_command_is_named(self):
        for program, want in (str(self.folder / "none"), "cannot run .*set IDATEN"), ("echo", "is not idaten"):
            with mock.patch.dict(os.environ, IDATEN=program):
                self.assertRaisesRegex(idaten.Error, want, len, Loader(HCPE, 1))

    def test_its_memory_does_not_depend_on_the_files(self):
        path, peaks = self.numbered(50_000), []
        for copies in 3, 20:
            with Loader([path] * copies, 1000, dtype="packed") as loader:
                self.assertEqual(sum(map(len, loader)), 50_000 * copies)
                peaks.append(int(status(pid_of(loader), "VmHWM")))
        self.assertLess(peaks[1] - peaks[0], 12_000)  # kB; the larger input has 32 MB more


def go_on(boards, board):
    boards.push("3c3d")
    board.push("3c3d")
    return boards.usi(), boards.encode().mask.sum(), board.usi(), idaten.encode("startpos").mask.sum()


def in_child(work):
    """Forks, and returns a function that lets the child do its work and gives the answer."""
    ours, theirs = multiprocessing.Pipe()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # of NumPy's threads
        pid = os.fork()
    if pid == 0:
        try:
            ours.close()
            theirs.recv()
            theirs.send(work())
        finally:
            os._exit(0)
    theirs.close()

    def answer():
        with ours:
            ours.send(None)
            result = ours.recv()
        os.waitpid(pid, 0)
        return result

    return answer


class Sharing(Case):
    PLAYED = f"sfen {START} moves 7g7f 3c3d"

    def test_thousands_of_boards_and_calls_start_one_process_at_most(self):
        with mock.patch("subprocess.Popen", wraps=subprocess.Popen) as popen:
            boards = [Board() for _ in range(2000)]
            self.assertEqual({len(board.legal_moves) for board in boards}, {30})
            for dtype in ("uint8", "packed") * 10:
                self.assertEqual(idaten.encode("startpos", dtype=dtype).mask.sum(), 30)
        self.assertLessEqual(popen.call_count, 1)

    def test_threads_do_not_disturb_each_other(self):
        boards = self.boards(["startpos"] * 4)

        def play(number):
            board = Board(compact=number % 2)
            for ply in range(40):
                move = board.legal_moves[(number + ply) % len(board.legal_moves)]
                boards.push(move, number)
                board.push(board.label_of(move))
                self.assert_same(idaten.encode(board.sfen()).mask, boards.encode(number).mask)
            return board.usi()

        with ThreadPoolExecutor(4) as threads:
            self.assertEqual(list(threads.map(play, range(4))), boards.usi())

    def test_boards_go_to_other_processes(self):
        boards, board = self.boards("startpos"), Board("startpos moves 7g7f")
        boards.push("7g7f")
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            self.assertEqual(pool.apply(go_on, (boards, board)), ([self.PLAYED], 39, self.PLAYED, 30))
        self.assertEqual(boards.plies().tolist(), [1])


@unittest.skipUnless(hasattr(os, "fork"), "there is no fork")
class Fork(Case):
    def test_a_child_has_the_boards_as_they_were(self):
        boards, board, closed = self.boards("startpos"), Board("startpos moves 7g7f"), self.boards("startpos")
        boards.push("7g7f")
        closed.close()
        answer = in_child(lambda: go_on(boards, board))
        boards.push("8c8d")
        self.assertEqual(answer(), ([Sharing.PLAYED], 39, Sharing.PLAYED, 30))
        self.assertEqual(boards.usi(), [f"sfen {START} moves 7g7f 8c8d"])

    def test_a_batch_does_not_change_in_a_child(self):
        batches = iter(Loader(HCPE, 50))
        batch = next(batches)
        want = batch.features1.copy()
        answer = in_child(lambda: np.array_equal(batch.features1, want))
        batch.features1[0] = 9
        for batch in batches:  # noqa: B007 - its slot is used again
            pass
        self.assertTrue(answer())

    def test_a_child_does_not_change_the_parents_arrays(self):
        boards = self.boards(["startpos"] * 3)
        batch = boards.encode()
        want = batch.features1.copy()
        in_child(lambda: batch.features1.fill(9))()
        boards.push("7g7f")
        for _ in range(5):
            self.assert_same(boards.encode().features1, idaten.encode(boards.sfens()).features1)
        self.assert_same(batch.features1, want)


class ForkWithATemporaryFile(WithoutMemfd, Fork):
    pass
