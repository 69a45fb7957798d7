"""Runs `idaten batches`. Its files protocol.go describe the messages."""

import contextlib
import io
import json
import os
import select
import subprocess
import sys
import tempfile
import time
import weakref
from typing import IO, Any, NoReturn, cast

VERSION = 2

WATCH_FOR = 50e-6  # seconds: enough for a command that has to wake first
MOST_SKIPS = 64

# A session or group of its own keeps Ctrl-C from the command, so that Python alone decides what happens.
if sys.platform == "win32":
    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
else:
    _APART: dict[str, Any] = {"start_new_session": True}


class Error(RuntimeError):
    """The command could not start, refused its input, or died. The text is its own message."""


class Command:
    """The running command. It ends with this object, and by itself if this process is killed."""

    def __init__(self, request: dict[str, Any], shared: tuple[int, ...] = ()) -> None:
        program = os.environ.get("IDATEN") or "idaten"
        self._messages = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - _stop closes it
        try:
            self._process = subprocess.Popen(
                [program, "batches"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._messages,
                pass_fds=shared,
                **_APART,
            )
        except OSError as error:
            self._messages.close()
            raise Error(f"cannot run {program}: {error.strerror}; put idaten on the PATH, or set IDATEN") from error
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin.fileno(), cast(io.BufferedReader, self._process.stdout)
        self._skips = self._next_skips = 0  # how many replies not to watch for: now, and after the next miss
        if sys.platform == "linux":
            self._poll = select.poll()
            self._poll.register(self._output, select.POLLIN)
        self._finalizer = weakref.finalize(self, _stop, self._process, self._messages)
        _running.add(self)
        self.send({"version": VERSION, **request})

    @property
    def running(self) -> bool:
        return self._finalizer.alive

    def close(self) -> None:
        self._finalizer()

    def send(self, message: dict[str, Any]) -> None:
        self.write(json.dumps(message).encode() + b"\n")

    def write(self, data: bytes) -> None:
        """If the command has ended, the next reply says why."""
        try:
            done = os.write(self._input, data)
            while done < len(data):
                done += os.write(self._input, memoryview(data)[done:])
        except OSError:
            pass

    def reply(self) -> Any:  # noqa: ANN401 - JSON
        line = self._output.readline()
        if not line.endswith(b"\n"):
            self._fail()
        try:
            return json.loads(line)
        except ValueError:
            self.close()
            raise Error(f"the command is not idaten: it printed {line[:80]!r}") from None

    def watch(self) -> None:
        """Looks out for a reply for a moment, as long as that has lately paid, so that reading need not sleep.

        Sleeping costs several times the work of a call on one board. The command waits in the same way.
        """
        if sys.platform != "linux":
            return
        if self._skips:
            self._skips -= 1
            return
        if self._poll.poll(0):  # which proves nothing: the command may have had this very core
            return
        end = time.perf_counter() + WATCH_FOR
        while not self._poll.poll(0):
            if time.perf_counter() > end:
                self._skips, self._next_skips = self._next_skips, min(2 * self._next_skips + 1, MOST_SKIPS)
                return
        self._next_skips = 0

    def read(self, size: int) -> bytes:
        data = self._output.read(size)
        if len(data) != size:
            self._fail()
        return data

    def skip_past(self, marker: bytes) -> None:
        """Drops the output up to a marker, after which nothing comes."""
        seen = b""
        while not seen.endswith(marker):
            more = self._output.read1(1 << 16)
            if not more:
                self._fail()
            seen = seen[-len(marker) :] + more

    def _fail(self) -> NoReturn:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        status = self._process.returncode
        self._messages.seek(0)
        text = self._messages.read().decode(errors="replace").strip()
        self.close()
        if status is not None and status < 0:
            text = f"idaten was killed by signal {-status}\n{text}".strip()
        raise Error(text or f"idaten ended with status {status} and no message")


def _stop(process: "subprocess.Popen[bytes]", messages: IO[bytes]) -> None:
    process.kill()  # it writes no files, so there is nothing to wait for
    process.wait()
    for file in process.stdin, process.stdout, messages:
        with contextlib.suppress(OSError):
            if file:
                file.close()


_running: "weakref.WeakSet[Command]" = weakref.WeakSet()


def _leave_to_parent() -> None:
    """A forked process must neither talk to its parent's commands nor keep their input open."""
    for command in list(_running):
        if command._finalizer.detach():
            command._process.returncode = 0  # it is not this process's child
            # Closing the buffers could wait for a lock that another thread of the parent held.
            for pipe in command._process.stdin, command._output:
                cast(io.BufferedReader | io.BufferedWriter, pipe).raw.close()
            command._messages.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_to_parent)
