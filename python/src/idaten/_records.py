"""Writing self-play games, and reading any record file sample by sample."""

import json
import os
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import one_of, whole
from ._command import Command, Error
from ._server import Declaration, Op, common, settings

Path = str | os.PathLike[str]
Format = Literal["hcpe", "psv", "hcpe3", "saz"]
Visits = Mapping[str, int] | Mapping[int, int] | ArrayLike | None

LABELS, COMPACT_LABELS = 2187, 1496
OTHER_EXTENSIONS = (".hcpe", ".psv", ".saz", ".csa", ".kif", ".kifu", ".ki2", ".ki2u", ".jkf", ".usi", ".sfen")


def file_names(files: Path | Iterable[Path]) -> list[str]:
    """Gives whole paths as the command takes them: as bytes in base64, since a name need not be text."""
    paths = [files] if isinstance(files, str | bytes | os.PathLike) else list(files)
    if not paths:
        raise ValueError("give at least one file")
    return [b64encode(os.fsencode(os.path.join(os.getcwd(), os.fsdecode(path)))).decode() for path in paths]


def warn_of_skipped(summary: dict[str, Any], stacklevel: int) -> None:
    if skipped := summary["skipped"]:
        why = "\n".join(summary["skipped_why"])
        warnings.warn(f"skipped {skipped} as invalid:\n{why}", stacklevel=stacklevel + 1)


@dataclass(frozen=True)
class Sample:
    """One position of a record file, with its targets from the mover's view. What the file lacks is None."""

    sfen: str
    move: str | None
    """The move played, in USI."""
    label: int | None
    score: int | None
    value: float | None
    """The score as an expected result, from 0 to 1."""
    result: int | None
    """1 for a win, 0 for a draw and -1 for a loss."""
    weight: float
    """1, unless the file has weights."""
    visits: dict[str, int]
    """How often the search visited each move. It is empty for hcpe and psv."""


def samples(
    files: Path | Iterable[Path], *, format: Format | None = None, compact: bool = False, skip_invalid: bool = False
) -> Iterator[Sample]:
    """Gives the samples of hcpe, psv, hcpe3 or SAZ2 files in their order. The options are those of a `Loader`."""
    options = {"format": format or "", "compact": bool(compact), "skip_invalid": bool(skip_invalid)}
    return _read_samples({"serve": "samples", "files": file_names(files), **options})


def _read_samples(request: dict[str, Any]) -> Iterator[Sample]:
    command = Command(request)
    try:
        while isinstance(line := command.reply(), list):
            line[-2:] = [dict(zip(*line[-2:], strict=True))]  # the moves and their visits
            yield Sample(*line)
            if not command.running:
                raise Error("this loop began before a fork, and only the parent can go on with it")
        warn_of_skipped(line, 2)
    finally:
        command.close()


class GameWriter:
    """Writes self-play games as hcpe3, which a `Loader` and dlshogi read.

    Each game is in the file, whole, when `write` returns. On a local disk of a POSIX system, several processes
    may write to one file.

    Args:
        path: The file, whose name should end in ".hcpe3".
        mode: As for `open`: "x" refuses a file that exists, "w" replaces it, and "a" adds to it.
        compact, max_moves, declaration: Those of the `Boards` on which the games were played.
    """

    def __init__(
        self,
        path: Path,
        mode: Literal["x", "w", "a"] = "x",
        *,
        compact: bool = False,
        max_moves: int | None = None,
        declaration: Declaration | None = "27",
    ) -> None:
        one_of("mode", mode, ("x", "w", "a"))
        if (extension := os.path.splitext(path)[1].lower()) in OTHER_EXTENSIONS:
            raise ValueError(f"the games are hcpe3, but the name {os.fspath(path)!r} says {extension[1:]}")
        self._options = settings(compact=compact, max_moves=max_moves, declaration=declaration)
        self._path = os.path.abspath(path)
        self._closed = False
        open(self._path, mode + "b").close()

    def write(
        self,
        start: str,
        moves: Iterable[str] | Iterable[int],
        visits: Iterable[Visits],
        *,
        values: ArrayLike | None = None,
        scores: Iterable[int] | None = None,
        winner: Literal["black", "white", "draw"] | None = None,
    ) -> None:
        """Adds one game. If anything in it is illegal or missing, nothing is written.

        Args:
            start: The position before the first of the moves. Any moves of its own give no samples.
            moves: Labels or USI moves.
            visits: For each move, the search that chose it: a mapping from labels or USI moves to counts, or a row
                with a count for every label. A move with None, or with no visit, gives no sample.
            values: For each move, the result that the mover expected, from 0 to 1. Give these or `scores`.
            scores: The same in centipawns.
            winner: Needed only if the rules have not ended the game, as after a resignation.
        """
        if self._closed:
            raise ValueError("the writer is closed")
        if (values is None) == (scores is None):
            raise TypeError("give either values or scores")
        if scores is not None:
            targets: list[dict[str, Any]] = [{"score": whole("a score", score, -32767, 32767)} for score in scores]
        else:
            array = np.asarray(values, np.float64)
            if array.ndim != 1 or not ((array >= 0) & (array <= 1)).all():
                raise ValueError("the values must be a list of numbers from 0 for a loss to 1 for a win")
            targets = [{"value": value} for value in array.tolist()]
        played, searches = [_move(move) for move in moves], [self._search(counts) for counts in visits]
        if not len(played) == len(searches) == len(targets):
            counts = f"{len(searches)} visits and {len(targets)} {'values' if scores is None else 'scores'}"
            raise ValueError(f"there are {len(played)} moves, but {counts}")
        game = {
            "start": start,
            "moves": [{"move": m, **s, **t} for m, s, t in zip(played, searches, targets, strict=True)],
            "winner": "" if winner is None else one_of("winner", winner, ("black", "white", "draw")),
        }
        with common.lock:
            self._append(common.server(self._options).call(Op.PACK_GAME, data=json.dumps(game).encode()))

    def _search(self, visits: Visits) -> dict[str, Any]:
        if visits is None:
            return {}
        if isinstance(visits, Mapping):
            moves, counts = [_move(move) for move in visits], np.array(list(visits.values()))
            visited = np.flatnonzero(counts)
            candidates = [moves[i] for i in visited]
        else:
            counts, labels = np.asarray(visits), COMPACT_LABELS if self._options["compact"] else LABELS
            if counts.shape != (labels,):
                raise ValueError(f"a row of visits must have the shape {(labels,)}, not {counts.shape}")
            visited = np.flatnonzero(counts)
            candidates = [*visited.tolist()]
        counts = counts[visited].astype(np.float64)
        if not ((counts > 0) & (counts < 2**32) & (counts == np.floor(counts))).all():
            raise ValueError("visits must be whole numbers from 0 to 4294967295, and not shares")
        return {"candidates": candidates, "visits": counts.astype(np.int64).tolist()}

    def _append(self, game: bytes) -> None:
        with open(self._path, "ab", buffering=0) as file:
            # One write to the end cannot be mixed with another process's.
            if (written := file.write(game)) < len(game):
                file.truncate(file.tell() - written)
                raise OSError(f"{self._path}: there was no room for the game")

    def close(self) -> None:
        self._closed = True

    def __enter__(self) -> "GameWriter":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _move(move: str | int) -> str | int:
    return move if isinstance(move, str) else whole("a label", move, 0, LABELS - 1)
