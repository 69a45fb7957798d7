"""From positions to a network's input, and from its output to moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Cells, Planes, form, views
from ._command import Command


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
    positions: str | Iterable[str], *, dtype: Cells = "float32", planes: Planes = "dlshogi", compact: bool = False
) -> Positions:
    """Gives the planes and legal moves of SFENs, or of anything else that the command takes as a position.

    The options are those of a `Loader`. Each call runs the command once, so pass many positions at a time.
    """
    texts = [positions] if isinstance(positions, str) else list(positions)
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("each position must be a str")
    command = Command({**form(planes, dtype, compact), "mask": True, "positions": texts})
    try:
        description = command.reply()
        arrays = views(command.read(description["size"]), description, len(texts))
    finally:
        command.close()
    labels = [np.array(row, np.int16) for row in description["labels"]]
    return Positions(arrays["features1"], arrays["features2"], arrays["mask"], description["moves"], labels)
