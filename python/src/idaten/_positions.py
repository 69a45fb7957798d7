"""From positions to a network's input, and from its output to moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Cells, Planes, views
from ._command import Error
from ._server import COMMON_BOARDS, Op, Position, common, position_texts, settings

# Keeps a mistaken list from using up the machine's memory.
MAX_BYTES = 8 << 30


@dataclass(frozen=True, eq=False)
class Positions:
    """The planes of N positions, as in a `Batch`, and their legal moves."""

    features1: NDArray[Any]
    features2: NDArray[Any]
    mask: NDArray[np.bool_]
    moves: list[list[str]]
    """Each position's legal moves in USI, the non-promotions included."""
    labels: list[NDArray[np.int16]]
    """The labels of those moves, in the same order."""

    def __len__(self) -> int:
        return len(self.moves)

    def probabilities(self, logits: ArrayLike, temperature: float = 1.0) -> list[dict[str, float]]:
        """Gives each position's legal moves the softmax of their logits, with the likeliest move first.

        `logits` has the shape of `mask`. Those of illegal moves are not read.
        """
        rows = np.asarray(logits)
        if rows.shape != self.mask.shape:
            raise ValueError(f"the logits must have the shape {self.mask.shape}, not {rows.shape}")
        if not 0 < temperature < np.inf:
            raise ValueError(f"the temperature must be a positive number, not {temperature}")
        answers: list[dict[str, float]] = []
        for index, (moves, labels) in enumerate(zip(self.moves, self.labels, strict=True)):
            legal = rows[index, labels].astype(np.float64)
            if not moves:
                answers.append({})
                continue
            if not np.isfinite(legal.max()):
                raise ValueError(f"the largest logit of a legal move at index {index} is {legal.max()}")
            weights = np.exp((legal - legal.max()) / temperature)
            weights /= weights.sum()
            answers.append({moves[i]: float(weights[i]) for i in np.argsort(-legal, kind="stable")})
        return answers

    def best_moves(self, logits: ArrayLike) -> list[str | None]:
        """Gives each position's legal move with the largest logit, or None if it has no legal move."""
        return [next(iter(moves), None) for moves in self.probabilities(logits)]


def encode(
    positions: Position | Iterable[Position],
    *,
    dtype: Cells = "float32",
    planes: Planes = "dlshogi",
    compact: bool = False,
) -> Positions:
    """Gives the planes and legal moves of SFENs, other texts that the command takes as a position, or `Board`s.

    The options are those of a `Loader`. All calls share one process.
    """
    options, texts = settings(planes, dtype, compact), position_texts(positions)
    arrays: dict[str, NDArray[Any]] = {}
    moves: list[list[str]] = []
    labels: list[NDArray[np.int16]] = []
    for first in range(0, max(len(texts), 1), COMMON_BOARDS):
        part = texts[first : first + COMMON_BOARDS]
        chosen = np.arange(len(part), dtype=np.int32).tobytes()
        with common.lock:
            server = common.server(options)
            server.reset(chosen, part, first)
            server.call(Op.ENCODE, chosen)
            filled = views(server.memory.look(0), server.layout, len(part))
            if not arrays:
                if len(texts) > (most := MAX_BYTES * COMMON_BOARDS // server.layout["size"]):
                    raise Error(f"{len(texts)} positions are too many for one call: at most {most} fit")
                for name in "features1", "features2", "mask":
                    arrays[name] = np.empty((len(texts), *filled[name].shape[1:]), filled[name].dtype)
            for name, array in arrays.items():
                array[first : first + len(part)] = filled[name]
            moves += server.legal_moves(chosen)
            counts, flat = server.legal_labels(chosen, len(part))
        ends = np.cumsum(counts).tolist()
        labels += [flat[start:end].copy() for start, end in pairwise([0, *ends])]
    return Positions(**arrays, moves=moves, labels=labels)
