"""The arrays that a loader gives."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class _Arrays(NamedTuple):
    features1: NDArray[Any]
    """(N, 62, 9, 9), or (N, 628) when packed."""
    features2: NDArray[Any]
    """(N, 57, 9, 9), or (N, 8) when packed. The entering-king layout has 119 planes, or 15 bytes."""
    label: NDArray[np.int64]
    """The move played, or -1 if there is none."""
    score: NDArray[np.int16]
    result: NDArray[np.int8] | None
    """1 for a win, 0 for a draw and -1 for a loss. It is None if no sample of the files has a result."""
    value: NDArray[np.float32]
    """The score as an expected result, from 0 to 1."""
    mask: NDArray[np.bool_] | None = None
    """(N, 2187), or (N, 1496) with compact labels: true for each legal move."""
    policy: NDArray[np.float32] | None = None
    """The same shape: each move's share of the visits."""
    weight: NDArray[np.float32] | None = None
    """How much each sample should count in a loss, if a file has weights."""


class Batch(_Arrays):
    """N samples, in the arrays that `idaten encode` writes. All are from the mover's view.

    It is a named tuple, because PyTorch looks into those to make tensors and to pin them. Its `len` is N.
    """

    __slots__ = ()

    @property
    def outcome(self) -> NDArray[np.float32]:
        """The result on the scale of `value`: 1, 0.5 or 0."""
        if self.result is None:
            raise ValueError('no sample of the files has a result; fill="result" would make them all draws')
        return (self.result + 1) * np.float32(0.5)

    def __len__(self) -> int:
        return len(self.label)

    @classmethod
    def _make(cls, iterable: Iterable[Any]) -> "Batch":  # type: ignore[override]  # the tuple's would check len
        return cls(*iterable)

    # A tuple would compare the arrays, which has no one answer.
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__
