"""Calls to a command that holds boards. Its file boards/protocol.go describes them."""

import enum
import itertools
import json
import os
import struct
import sys
import threading
from collections.abc import Iterable
from typing import Any, Literal, Protocol, get_args, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ._arrays import Cells, Planes, form, one_of, whole
from ._command import Command, Error
from ._memory import Memory

Declaration = Literal["27", "24", "27-handicap", "24-handicap", "try"]


class IllegalMoveError(Error, ValueError):
    """A move was refused, and no board has changed.

    Attributes:
        board: The board's index, or None for a `Board`.
        move: The move in USI, its label, or both.
        rule: What is wrong with it.
    """

    def __init__(self, board: int | None, move: str, rule: str) -> None:
        super().__init__(board, move, rule)
        self.board, self.move, self.rule = board, move, rule

    def __str__(self) -> str:
        return ("" if self.board is None else f"board {self.board}: ") + f"{self.move} is illegal: {self.rule}"


class Op(enum.IntEnum):
    """The operations, in the order of the command's table of them."""

    ECHO = 0
    CONFIGURE = enum.auto()
    RESET = enum.auto()
    PUSH_LABELS = enum.auto()
    PUSH_MOVES = enum.auto()
    POP = enum.auto()
    COPY = enum.auto()
    ENCODE = enum.auto()
    LEGAL_LABELS = enum.auto()
    LEGAL_MOVES = enum.auto()
    FACTS = enum.auto()
    SFENS = enum.auto()
    HISTORIES = enum.auto()
    OUTCOMES = enum.auto()
    MATES = enum.auto()
    VISIT = enum.auto()
    DRAW = enum.auto()
    PACK_GAME = enum.auto()


CALL = struct.Struct("=IBii")  # the length of the rest, the operation, how many boards, a number
REPLY = struct.Struct("=IB")  # the length of the rest, the status
DONE, REFUSED, ILLEGAL = range(3)
# So much fits in any empty pipe, so writing it never waits and cannot stop half way.
WHOLE_WRITE = 4096


def settings(
    planes: Planes = "dlshogi",
    dtype: Cells = "float32",
    compact: bool = False,
    max_moves: int | None = None,
    declaration: Declaration | None = "27",
) -> dict[str, Any]:
    """Checks the options of boards."""
    return {
        **form(planes, dtype, compact),
        "mask": True,
        "max_moves": 0 if max_moves is None else whole("max_moves", max_moves, 1, 10**9),
        "declaration": None if declaration is None else one_of("declaration", declaration, get_args(Declaration)),
    }


@runtime_checkable
class OneBoard(Protocol):
    """A `Board`, which this module cannot import."""

    def usi(self) -> str: ...


Position = str | OneBoard


def position_text(position: Position) -> str:
    text = position if isinstance(position, str) or not isinstance(position, OneBoard) else position.usi()
    if not isinstance(text, str):
        raise TypeError(f"a position must be a str or a Board, not {type(position).__name__}")
    return text


def position_texts(positions: Position | Iterable[Position], most: int | None = None) -> list[str]:
    """Lists one position or many. It reads no further than one past the most."""
    if isinstance(positions, int):
        raise TypeError(f'give a list of positions, such as ["startpos"] * {positions}')
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        return [position_text(positions)]
    listed = list(itertools.islice(positions, None if most is None else most + 1))
    if most is not None and len(listed) > most:
        raise ValueError(f"there must be at most {most} positions")
    return [position_text(position) for position in listed]


class Server:
    """The command with its boards. `chosen` is the bytes of some int32 indices, or None for all the boards."""

    def __init__(self, options: dict[str, Any], boards: int, slot_size: int = 0) -> None:
        self.memory = Memory()
        self.command = Command({"serve": "boards", "memory": self.memory.request}, self.memory.descriptors)
        self.command.reply()
        self._boards, self._slot_size = boards, slot_size
        self._awaited = False  # whether a call has not had its reply
        self.configure(options)
        self.memory.allocate(slot_size or self.layout["size"])

    def configure(self, options: dict[str, Any]) -> None:
        """Also empties the boards."""
        self.options = None
        request = json.dumps({**options, "slot_size": self._slot_size}).encode()
        self.layout: dict[str, Any] = json.loads(self.call(Op.CONFIGURE, None, self._boards, request))
        self.options = options

    def call(self, op: Op, chosen: bytes | None = None, number: int = 0, data: bytes = b"") -> bytes:
        command = self.command
        if not command.running:
            raise Error("the process that held the boards has ended")
        if self._awaited:  # as after Ctrl-C, which must not cost a notebook its games
            marker = os.urandom(16)
            command.write(CALL.pack(CALL.size - 4 + len(marker), Op.ECHO, 0, 0) + marker)
            command.skip_past(marker)
        if chosen is not None:
            data = chosen + data
        frame = CALL.pack(CALL.size - 4 + len(data), op, -1 if chosen is None else len(chosen) // 4, number) + data
        self._awaited = True
        try:
            command.write(frame)
        except BaseException:
            if len(frame) > WHOLE_WRITE:  # the command may be waiting for the rest
                command.close()
            raise
        command.watch()
        length, status = REPLY.unpack(command.read(REPLY.size))
        body = command.read(length - 1)
        self._awaited = False
        if status == DONE:
            return body
        raise IllegalMoveError(**json.loads(body)) if status == ILLEGAL else Error(body.decode(errors="replace"))

    def lines(self, op: Op, chosen: bytes | None) -> list[str]:
        return self.call(op, chosen).decode().splitlines()

    def reset(self, chosen: bytes | None, texts: list[str], first: int = 0) -> None:
        """An error calls the first text by that index, or with -1 by none."""
        self.call(Op.RESET, chosen, first, json.dumps(texts).encode())

    def legal_moves(self, chosen: bytes | None) -> list[list[str]]:
        return [line.split() for line in self.lines(Op.LEGAL_MOVES, chosen)]

    def legal_labels(self, chosen: bytes | None, boards: int) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        """Returns how many each board has, and all of them in a row."""
        numbers = np.frombuffer(self.call(Op.LEGAL_LABELS, chosen), np.int16)
        return numbers[:boards], numbers[boards:]


COMMON_BOARDS = 64
COMMON_SLOT_SIZE = 4 << 20  # enough for so many rows of the largest form


class Common:
    """The one process that serves every `Board`, `GameWriter` and call of `encode`.

    It keeps nothing for them between calls, so after its death, or a fork, another takes its place.
    Hold the lock for as long as a call needs it.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.lock = threading.RLock()
        self._server: Server | None = None

    def server(self, options: dict[str, Any] | None) -> Server:
        """Returns the server, with these options or else with any."""
        server = self._server
        if server is None or not server.command.running:
            server = self._server = Server(options or settings(), COMMON_BOARDS, COMMON_SLOT_SIZE)
        elif options is not None and options != server.options:
            server.configure(options)
        return server


common = Common()

if sys.platform != "win32":
    os.register_at_fork(after_in_child=common.forget)
