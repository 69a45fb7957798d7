"""Shuffled batches straight from record files."""

import operator
import os
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._arrays import Cells, Planes, form
from ._feed import Feed

Path = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Batch:
    """N samples, in the arrays that `idaten encode` writes. All are from the mover's view."""

    features1: NDArray[Any]
    """(N, 62, 9, 9), or (N, 628) when packed."""
    features2: NDArray[Any]
    """(N, 57, 9, 9), or (N, 8) when packed. The entering-king layout has 119 planes, or 15 bytes."""
    label: NDArray[np.int16]
    """The move played, or -1 if there is none."""
    score: NDArray[np.int16]
    result: NDArray[np.int8]
    """1 for a win, 0 for a draw and -1 for a loss."""
    value: NDArray[np.float32]
    """The score as an expected result, from 0 to 1."""
    mask: NDArray[np.bool_] | None = None
    """(N, 2187), or (N, 1496) with compact labels: true for each legal move."""
    policy: NDArray[np.float32] | None = None
    """The same shape: each move's share of the visits."""

    @property
    def outcome(self) -> NDArray[np.float32]:
        """The result on the scale of `value`: 1, 0.5 or 0."""
        return ((self.result + 1) / 2).astype(np.float32)

    def __len__(self) -> int:
        return len(self.label)


def whole(name: str, value: int, least: int, most: int) -> int:
    """Checks a whole number, which may be NumPy's."""
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


class Loader:
    """Each loop over a loader is one epoch, which gives every sample of the files once.

    The command starts when it is first needed. It ends with `close`, a `with` block, the loader or the program.
    Whatever it refuses, and its death, are raised as `Error`.

    Args:
        files: One or more files of hcpe, psv, hcpe3 or SAZ2, in any mixture.
        batch_size: The number of samples in a batch. The last of an epoch may have fewer.
        shuffle: Whether each epoch has a random order, which depends on `seed` and on the epoch's number.
        dtype: The form of the planes: "float32", "uint8" or "packed".
        planes: The layout of `features2`: "dlshogi" or "entering-king".
        policy: Whether batches have `policy`. By default they do if a file has visits.
        mask: Whether batches have `mask`.
        compact: Whether to use the 1,496 compact labels.
        mirror: Whether each sample is replaced by its mirror image, with a chance of one half.
        rank, world_size: This process's number, and how many share the files. All need the same `seed`, and
            get the same number of batches.
        drop_last: Whether to leave out the samples that do not fill a batch on every rank.
        shuffle_buffer: How many samples are mixed at a time.
        format: The format of all the files. By default each one's extension says.
        skip_invalid: Whether to leave out invalid records and games, with a warning.
    """

    def __init__(
        self,
        files: Path | Iterable[Path],
        batch_size: int,
        shuffle: bool = True,
        seed: int = 0,
        *,
        dtype: Cells = "float32",
        planes: Planes = "dlshogi",
        policy: bool | None = None,
        mask: bool = False,
        compact: bool = False,
        mirror: bool = False,
        rank: int = 0,
        world_size: int = 1,
        drop_last: bool = False,
        shuffle_buffer: int = 1 << 17,
        format: Literal["hcpe", "psv", "hcpe3", "saz"] | None = None,
        skip_invalid: bool = False,
    ) -> None:
        paths = [files] if isinstance(files, str | bytes | os.PathLike) else list(files)
        if not paths:
            raise ValueError("give at least one file")
        self._request = {
            **form(planes, dtype, compact),
            "files": [b64encode(os.fsencode(os.path.join(os.getcwd(), os.fsdecode(p)))).decode() for p in paths],
            "batch_size": whole("batch_size", batch_size, 1, 2**31 - 1),
            "world_size": whole("world_size", world_size, 1, 2**20),
            "rank": whole("rank", rank, 0, world_size - 1),
            "seed": whole("seed", seed, 0, 2**64 - 1),
            "shuffle_buffer": whole("shuffle_buffer", shuffle_buffer, 1, 2**27),
            "shuffle": bool(shuffle),
            "policy": None if policy is None else bool(policy),
            "mask": bool(mask),
            "mirror": bool(mirror),
            "drop_last": bool(drop_last),
            "format": format or "",
            "skip_invalid": bool(skip_invalid),
        }
        self._epoch = 0
        self._feed: Feed | None = None
        self._loop: object = None  # stands for the loop that may go on

    @property
    def samples(self) -> int:
        """The number of samples in the files, for all ranks together."""
        return int(self._started().description["samples"])

    def __len__(self) -> int:
        """The number of batches in an epoch."""
        return int(self._started().description["batches"])

    def set_epoch(self, epoch: int) -> None:
        """Gives the next loop this number, as when training is resumed. Loops count from 0 by themselves."""
        self._epoch = whole("epoch", epoch, 0, 2**63)

    def __iter__(self) -> Iterator[Batch]:
        feed, batches, epoch = self._started(), len(self), self._epoch
        self._epoch += 1
        self._loop = loop = object()
        for left in reversed(range(batches)):
            if self._loop is not loop or not feed.command.running:
                raise RuntimeError("this loop cannot go on: the loader was closed, or another loop over it has begun")
            yield self._take(feed, epoch if left == batches - 1 else None, more=left > 0)

    def _take(self, feed: Feed, begin: int | None, more: bool) -> Batch:
        try:
            if begin is not None:
                feed.begin(begin)
            return Batch(**feed.take(more))
        except BaseException:  # also Ctrl-C, which may have come in the middle of a message
            self.close()
            raise

    def _started(self) -> Feed:
        if self._feed is None or not self._feed.command.running:
            self._feed = Feed(self._request)
            if skipped := self._feed.description["skipped"]:
                why = "\n".join(self._feed.description["skipped_why"])
                warnings.warn(f"skipped {skipped} as invalid:\n{why}", stacklevel=3)
        return self._feed

    def close(self) -> None:
        """Ends the command. Batches stay valid, and another loop would start it again."""
        if self._feed is not None:
            self._feed.command.close()
            self._feed = None

    def __enter__(self) -> "Loader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy, such as one sent to another process, runs a command of its own."""
        return {**self.__dict__, "_feed": None, "_loop": None}
