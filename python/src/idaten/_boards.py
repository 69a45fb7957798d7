"""Many positions at once, for self-play."""

import contextlib
import json
import os
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Cells, Planes, whole
from ._command import Error
from ._server import Declaration, Op, Position, Server, position_text, position_texts, settings

MAX_BOARDS = 1 << 17
MAX_MATE_PLIES = 9

Which = ArrayLike | slice | None

# By the values of the Go types game.Ending and game.Winner. A board cannot have the endings that are left out.
ENDINGS = np.array(["", "", "mate", "repetition", "perpetual-check", "declaration", "try", "", "move-limit"])
WINNERS = np.array(["", "black", "white", "draw"])
RESULTS = np.array([[0, 0], [1, -1], [-1, 1], [0, 0]], np.int8)  # by the winner and the turn

FACTS = np.dtype([("key", np.uint64), ("ply", np.int32), ("turn", np.int8), ("check", np.bool_)])


class Encoded(NamedTuple):
    """A network's input for N boards, as in a `Batch`. The arrays are the caller's to change and to keep."""

    features1: NDArray[Any]
    features2: NDArray[Any]
    mask: NDArray[np.bool_]


class Outcomes(NamedTuple):
    """How N games stand under the rules."""

    over: NDArray[np.bool_]
    ending: NDArray[np.str_]
    """One of "mate", "repetition", "perpetual-check", "declaration", "try" and "move-limit", or "" until it is over."""
    winner: NDArray[np.str_]
    """One of "black", "white" and "draw", or "" until it is over."""
    result: NDArray[np.int8]
    """For the side to move: 1 for a win, -1 for a loss, and otherwise 0."""


class Mates(NamedTuple):
    """The shortest mate by checks that the side to move has on each of N boards."""

    label: NDArray[np.int16]
    """That of the first move, or -1 if there is no mate."""
    plies: NDArray[np.int16]
    """The length, or 0 if there is no mate."""


def outcomes_in(reply: bytes) -> Outcomes:
    ending, winner, turn = np.frombuffer(reply, np.uint8).reshape(-1, 3).T
    return Outcomes(ending != 0, ENDINGS[ending], WINNERS[winner], RESULTS[winner, turn])


def int32s(numbers: NDArray[Any]) -> bytes:
    """A number that does not fit stays out of range, and does not wrap round to a valid one."""
    if not np.can_cast(numbers.dtype, np.int32):
        numbers = np.clip(numbers.astype(np.float64), -(2**31), 2**31 - 1)
    return numbers.astype(np.int32).tobytes()


def one_each(name: str, values: NDArray[Any], boards: int, most_dimensions: int = 1) -> NDArray[Any]:
    """Checks that there is an item for each board. A lone value serves them all."""
    if values.ndim == 0:
        return np.full(boards, values)
    if len(values) != boards or values.ndim > most_dimensions:
        raise ValueError(f"the {name} have the shape {values.shape}, but there are {boards} boards")
    return values


def usi_or_nothing(move: object) -> str:
    if isinstance(move, str):
        return move
    if move is None or (isinstance(move, int) and move == -1):
        return ""
    raise TypeError(f"the moves must be all labels or all USI moves, and one is {move!r}")


class Boards:
    """Positions with their histories, which one process of the command holds until `close`.

    Every method acts on all the boards, or on those that `which` chooses as it would the rows of an array: by
    indices, booleans or a slice. Arguments and answers have an item for each board chosen, in that order.
    A call that is refused changes no board. After a fork, or in a pickled copy, the boards go their own way.

    Args:
        positions: At most `MAX_BOARDS` SFENs, other texts that the command takes as a position, or `Board`s.
        dtype, planes, compact: The form of the arrays and labels, as for a `Loader`.
        max_moves: The number of moves after which a game is drawn. Those before an SFEN count, by its move number.
        declaration: The rule for an entered king. A player who would win by declaring does so. With None, nobody does.
    """

    def __init__(
        self,
        positions: Position | Iterable[Position],
        *,
        dtype: Cells = "float32",
        planes: Planes = "dlshogi",
        compact: bool = False,
        max_moves: int | None = None,
        declaration: Declaration | None = "27",
    ) -> None:
        texts = position_texts(positions, MAX_BOARDS)
        self.__setstate__((settings(planes, dtype, compact, max_moves, declaration), texts, texts))
        with self._serving():  # so that a bad position is refused here
            pass

    def __getstate__(self) -> tuple[dict[str, Any], list[str], list[str]]:
        return self._options, self._starts, self._save()

    def __setstate__(self, state: tuple[dict[str, Any], list[str], list[str]]) -> None:
        self._options, self._starts, saved = state
        self._saved: list[str] | None = saved  # the boards as text, unless they have changed since
        self._indices = np.arange(len(saved), dtype=np.int32)
        self._server: Server | None = None
        self._lock = threading.RLock()
        with _forking:
            _all_boards.add(self)

    def _save(self) -> list[str]:
        with self._lock:
            if self._saved is None:
                self._saved = self.usi()
            return self._saved

    @contextlib.contextmanager
    def _serving(self, changes: bool = False) -> Iterator[Server]:
        with self._lock:
            if self._server is None:
                if self._saved is None:
                    raise Error("the boards are gone: they were closed, or their process has ended")
                server = Server(self._options, len(self))
                server.reset(None, self._saved)
                self._server = server
            if changes:
                self._saved = None
            yield self._server

    def _call(self, op: Op, chosen: bytes | None, number: int = 0, data: bytes = b"", changes: bool = False) -> bytes:
        with self._serving(changes) as server:
            return server.call(op, chosen, number, data)

    def _rows(self, which: Which) -> NDArray[np.int32]:
        if which is None or isinstance(which, slice):
            return self._indices[which or slice(None)]
        index = np.asarray(which)
        if index.ndim > 1 or (index.ndim == 0 and index.dtype == np.bool_):
            raise IndexError(f"choose boards by a list of indices or of booleans, not by the shape {index.shape}")
        if index.shape == (0,) and index.dtype != np.bool_:  # NumPy takes an empty list for floats
            return self._indices[:0]
        return self._indices[np.atleast_1d(index)]

    def _choose(self, which: Which) -> tuple[bytes | None, int]:
        """Returns the boards as the server takes them, and their number."""
        if which is None:
            return None, len(self)
        rows = self._rows(which)
        if len(set(rows.tolist())) < len(rows):
            raise ValueError("a board is chosen twice")
        return rows.tobytes(), len(rows)

    def __len__(self) -> int:
        return len(self._indices)

    def push(self, moves: ArrayLike | Sequence[str | None], which: Which = None) -> None:
        """Plays a label or a USI move on each board, or a row of them. -1, None or "" is no move.

        Raises `IllegalMoveError` for the first that is not legal. A game that is over may go on.
        """
        (chosen, count), array = self._choose(which), np.asarray(moves)
        if array.dtype.kind in "iu":
            array = one_each("moves", array, count, 2)
            op, data = Op.PUSH_LABELS, int32s(array)
        else:
            array = one_each("moves", np.asarray(moves, object), count, 2)
            op, data = Op.PUSH_MOVES, json.dumps([usi_or_nothing(move) for move in array.flat]).encode()
        self._call(op, chosen, array.shape[1] if array.ndim == 2 else 1, data, changes=True)

    def pop(self, which: Which = None, *, plies: ArrayLike = 1) -> None:
        """Takes back each board's last move, or as many as `plies` says for all or for each."""
        (chosen, count), array = self._choose(which), np.asarray(plies)
        if array.size and array.dtype.kind not in "iub":
            raise TypeError(f"plies must be whole numbers, not {array.dtype}")
        self._call(Op.POP, chosen, 0, int32s(one_each("plies", array, count)), changes=True)

    def reset(self, positions: Position | Iterable[Position] | None = None, which: Which = None) -> None:
        """Sets the boards to one position, to one each, or by default to those that they were made with."""
        chosen, count = self._choose(which)
        if positions is None:
            texts = [self._starts[row] for row in self._rows(which).tolist()]
        elif isinstance(positions, str) or not isinstance(positions, Iterable):
            texts = [position_text(positions)] * count
        elif len(texts := position_texts(positions, count)) != count:
            raise ValueError(f"there are {len(texts)} positions, but {count} boards")
        with self._serving(changes=True) as server:
            server.reset(chosen, texts)

    def copy(self, source: Which, target: Which) -> None:
        """Copies one board, or one for each target, with its history. Each gets what its source held before."""
        (chosen, count), rows = self._choose(target), self._rows(source)
        sources = one_each("sources", rows.squeeze(), count)
        self._call(Op.COPY, chosen, 0, sources.tobytes(), changes=True)

    def encode(self, which: Which = None) -> Encoded:
        """Gives the planes, and the masks of the legal moves."""
        chosen, count = self._choose(which)
        with self._serving() as server:
            slot = server.memory.free_slot()
            assert slot is not None
            server.call(Op.ENCODE, chosen, slot)
            arrays = server.memory.take(slot, server.layout, count)
        return Encoded(arrays["features1"], arrays["features2"], arrays["mask"])

    def legal_labels(self, which: Which = None) -> NDArray[np.int16]:
        """Gives a row of labels for each board, in the order of `legal_moves`, filled up with -1 to the longest."""
        with self._serving() as server:
            counts, flat = server.legal_labels(*self._choose(which))
        labels = np.full((len(counts), counts.max(initial=0)), -1, np.int16)
        labels[np.arange(labels.shape[1]) < counts[:, None]] = flat
        return labels

    def legal_moves(self, which: Which = None) -> list[list[str]]:
        """Gives each board's legal moves in USI, the non-promotions included."""
        with self._serving() as server:
            return server.legal_moves(self._choose(which)[0])

    def _fact(self, name: str, which: Which) -> NDArray[Any]:
        return np.frombuffer(self._call(Op.FACTS, self._choose(which)[0]), FACTS)[name].copy()

    def turns(self, which: Which = None) -> NDArray[np.int8]:
        """Gives 0 where Black is to move, and 1 where White is."""
        return self._fact("turn", which)

    def in_check(self, which: Which = None) -> NDArray[np.bool_]:
        """Tells whether the side to move is in check."""
        return self._fact("check", which)

    def keys(self, which: Which = None) -> NDArray[np.uint64]:
        """Gives hashes of the pieces, the hands and the turn, which are the same on every machine."""
        return self._fact("key", which)

    def plies(self, which: Which = None) -> NDArray[np.int32]:
        """Gives the number of moves that `pop` can take back."""
        return self._fact("ply", which)

    def sfens(self, which: Which = None) -> list[str]:
        """Gives each position as it now stands."""
        with self._serving() as server:
            return server.lines(Op.SFENS, self._choose(which)[0])

    def usi(self, which: Which = None) -> list[str]:
        """Gives each board with its history, as "sfen START moves ...", which `reset`, `Board` and engines take."""
        with self._serving() as server:
            return [line.removesuffix(" moves") for line in server.lines(Op.HISTORIES, self._choose(which)[0])]

    def outcomes(self, which: Which = None) -> Outcomes:
        """Judges each game by its history, `max_moves` and `declaration`."""
        return outcomes_in(self._call(Op.OUTCOMES, self._choose(which)[0]))

    def mates(self, plies: int, which: Which = None) -> Mates:
        """Finds every mate of at most so many plies, up to `MAX_MATE_PLIES`. The time grows exponentially."""
        reply = self._call(Op.MATES, self._choose(which)[0], whole("plies", plies, 1, MAX_MATE_PLIES))
        return Mates(*np.frombuffer(reply, np.int16).reshape(-1, 2).T.copy())

    def close(self) -> None:
        """Ends the process, and the boards with it. Arrays stay valid."""
        with self._lock:
            if self._server is not None:
                self._server.command.close()
            self._server = self._saved = None

    def __enter__(self) -> "Boards":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


_all_boards: "weakref.WeakSet[Boards]" = weakref.WeakSet()
_forking = threading.RLock()
_held: list[Boards] = []  # locked for the time of a fork


def _save_for_child() -> None:
    """A forked process cannot ask its parent's command, so it gets the boards as text and starts its own."""
    _forking.acquire()
    for boards in list(_all_boards):
        boards._lock.acquire()
        _held.append(boards)
        with contextlib.suppress(Error):  # they are gone, which their next call will say
            boards._save()


def _release() -> None:
    while _held:
        _held.pop()._lock.release()
    _forking.release()


def _begin_in_child() -> None:
    for boards in _held:
        boards._server = None
    _release()


if sys.platform != "win32":
    os.register_at_fork(before=_save_for_child, after_in_parent=_release, after_in_child=_begin_in_child)
