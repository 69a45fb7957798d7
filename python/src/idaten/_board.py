"""One position, for scripts and notebooks."""

import copy
import operator
from typing import Any, NamedTuple

import numpy as np

from ._arrays import whole
from ._boards import FACTS, MAX_MATE_PLIES, outcomes_in
from ._server import Declaration, IllegalMoveError, Op, Position, Server, common, position_text, settings

BLACK, WHITE = 0, 1

FIRST = np.int32(0).tobytes()  # chooses the board that the server uses for a Board


class Outcome(NamedTuple):
    """How a game ended, in the words of `Outcomes`."""

    ending: str
    winner: str


class Board:
    """A position with its history. Moves are USI strings, such as "7g7f", "8h2b+" and "P*5e".

    A board is only text until it is asked something. All share one process, and none needs closing.

    Args:
        position: An SFEN, or anything else that the command takes as a position.
        compact, max_moves, declaration: As for `Boards`.
    """

    def __init__(
        self,
        position: Position = "startpos",
        *,
        compact: bool = False,
        max_moves: int | None = None,
        declaration: Declaration | None = "27",
    ) -> None:
        self._options = settings(compact=compact, max_moves=max_moves, declaration=declaration)
        with common.lock:
            server = common.server(None)
            server.reset(FIRST, [position_text(position)], -1)
            self._text = server.call(Op.HISTORIES, FIRST).rstrip()  # b"sfen START moves ..."
        self._legal: bytes | None = None  # the legal moves, once they are known

    def _visit(self) -> Server:
        """Puts this position on the server's board. The caller holds the lock."""
        server = common.server(self._options)
        self._legal = server.call(Op.VISIT, None, 0, self._text)
        return server

    def _ask(self, op: Op, number: int = 0) -> bytes:
        with common.lock:
            return self._visit().call(op, FIRST, number)

    def _fact(self, name: str) -> Any:  # noqa: ANN401 - an int or a bool
        return np.frombuffer(self._ask(Op.FACTS), FACTS)[name].item()

    @property
    def legal_moves(self) -> list[str]:
        """The legal moves, the non-promotions included."""
        if self._legal is None:
            with common.lock:
                self._legal = common.server(None).call(Op.VISIT, None, 0, self._text)
        return self._legal.decode().split()

    def is_legal(self, move: str) -> bool:
        return move in self.legal_moves

    def push(self, move: str | int) -> None:
        """Plays a move, or the move of a label. Raises `IllegalMoveError` if it is not legal."""
        if not isinstance(move, str):
            move = self.move_of(move)
        elif move.split() != [move]:
            raise IllegalMoveError(None, repr(move[:32]), "it is not one USI move")
        text = self._text + b" " + move.encode(errors="replace")
        try:
            with common.lock:
                legal = common.server(None).call(Op.VISIT, None, 0, text)
        except IllegalMoveError as error:
            raise IllegalMoveError(None, error.move, error.rule) from None
        self._text, self._legal = text, legal

    push_usi = push

    def peek(self) -> str:
        """Returns the last move. Raises `IndexError` if there is none."""
        if self._text.endswith(b" moves"):
            raise IndexError("no move has been played")
        return self._text.rpartition(b" ")[2].decode()

    def pop(self) -> str:
        """Takes back the last move, and returns it. Raises `IndexError` if there is none."""
        move = self.peek()
        self._text, self._legal = self._text.rpartition(b" ")[0], None
        return move

    @property
    def history(self) -> list[str]:
        """The moves played, oldest first."""
        return self._text.partition(b" moves")[2].decode().split()

    def label_of(self, move: str) -> int:
        """Returns the policy label of a legal move."""
        if not self.is_legal(move):
            self.copy().push(move)  # which says why
        return int(self._labels()[self.legal_moves.index(move)])

    def move_of(self, label: int) -> str:
        """Returns the legal move that has a policy label."""
        if not 0 <= operator.index(label) < 2**31:
            raise IllegalMoveError(None, f"label {label}", "it is out of range")
        try:
            with common.lock:
                server = self._visit()
                server.call(Op.PUSH_LABELS, FIRST, 1, np.int32(label).tobytes())
                return server.call(Op.HISTORIES, FIRST).split()[-1].decode()
        except IllegalMoveError as error:
            raise IllegalMoveError(None, error.move, error.rule) from None

    def _labels(self) -> list[int]:
        with common.lock:
            labels: list[int] = self._visit().legal_labels(FIRST, 1)[1].tolist()
        return labels

    @property
    def turn(self) -> int:
        """`BLACK` or `WHITE`."""
        return int(self._fact("turn"))

    @property
    def move_number(self) -> int:
        """The number of the next move, as in the SFEN."""
        return int(self.sfen().rpartition(" ")[2])

    def key(self) -> int:
        """Returns the hash that `Boards.keys` gives."""
        return int(self._fact("key"))

    def sfen(self) -> str:
        return self._ask(Op.SFENS).decode().rstrip()

    def usi(self) -> str:
        """Returns the position with its history, as `Boards.usi` does."""
        return self._text.decode().removesuffix(" moves")

    def is_check(self) -> bool:
        return bool(self._fact("check"))

    def outcome(self) -> Outcome | None:
        """Returns how the game has ended, or None if it goes on."""
        judged = outcomes_in(self._ask(Op.OUTCOMES))
        return Outcome(str(judged.ending[0]), str(judged.winner[0])) if judged.over[0] else None

    def is_game_over(self) -> bool:
        """Tells whether the game has ended in any way: by mate, repetition, declaration or the limit on moves."""
        return self._ask(Op.OUTCOMES)[0] != 0

    def mate_move(self, plies: int) -> str | None:
        """Returns the first move of the shortest mate of at most so many plies, or None if there is none."""
        label = np.frombuffer(self._ask(Op.MATES, whole("plies", plies, 1, MAX_MATE_PLIES)), np.int16)[0]
        return None if label < 0 else self.move_of(int(label))

    def copy(self) -> "Board":
        """Returns an independent board, with the history."""
        return copy.copy(self)

    def __eq__(self, other: object) -> bool:
        """As in python-chess, boards are equal if their SFENs are, and so cannot be keys of a dict."""
        return self.sfen() == other.sfen() if isinstance(other, Board) else NotImplemented

    def __repr__(self) -> str:
        return f"Board({self.usi()!r})"

    def __str__(self) -> str:
        return self._ask(Op.DRAW).decode().rstrip()

    def _repr_svg_(self) -> str:
        """The picture that Jupyter shows."""
        return self._ask(Op.DRAW, 1).decode()
