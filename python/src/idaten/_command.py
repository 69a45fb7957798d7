"""Runs `idaten batches`. Its file protocol.go describes the messages."""

import contextlib
import json
import os
import subprocess
import tempfile
import weakref
from typing import IO, Any, NoReturn

import numpy as np
from numpy.typing import NDArray

VERSION = 1


class Error(RuntimeError):
    """The command could not start, refused its input, or died. The text is its own message."""


class Command:
    """The running command. It ends with this object, and by itself if this process is killed."""

    def __init__(self, request: dict[str, Any], shared: tuple[int, ...] = ()) -> None:
        program = os.environ.get("IDATEN") or "idaten"
        self._messages = tempfile.TemporaryFile()  # noqa: SIM115 - _stop closes it
        try:
            # A session of its own keeps Ctrl-C from the command, so that Python alone decides what happens.
            self._process = subprocess.Popen(
                [program, "batches"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._messages,
                pass_fds=shared,
                start_new_session=True,
            )
        except OSError as error:
            self._messages.close()
            raise Error(f"cannot run {program}: {error.strerror}; put idaten on the PATH, or set IDATEN") from error
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._finalizer = weakref.finalize(self, _stop, self._process, self._messages)
        _running.add(self)
        self.send({"version": VERSION, **request})

    @property
    def running(self) -> bool:
        return self._finalizer.alive

    def close(self) -> None:
        self._finalizer()

    def send(self, message: dict[str, Any]) -> None:
        """If the command has ended, the next reply says why."""
        with contextlib.suppress(OSError):
            self._input.write(json.dumps(message).encode() + b"\n")
            self._input.flush()

    def reply(self) -> Any:  # noqa: ANN401 - JSON
        line = self._output.readline()
        if not line.endswith(b"\n"):
            self._fail()
        try:
            return json.loads(line)
        except ValueError:
            self.close()
            raise Error(f"the command is not idaten: it printed {line[:80]!r}") from None

    def read(self, size: int) -> NDArray[np.uint8]:
        data = np.empty(size, np.uint8)
        if self._output.readinto(data) != size:  # type: ignore[attr-defined]  # it is a BufferedReader
            self._fail()
        return data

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
            # Closing the pipes could wait for a lock that another thread of the parent held.
            with open(os.devnull, "r+b") as null:
                for pipe in command._input, command._output:
                    os.dup2(null.fileno(), pipe.fileno(), inheritable=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_to_parent)
