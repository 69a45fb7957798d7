import os
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

from helpers import HCPE, Case

import idaten
from idaten import Loader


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
            deadline = time.monotonic() + 60
            while is_running(pid) and time.monotonic() < deadline:
                time.sleep(0.01)
            self.assertFalse(is_running(pid))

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
