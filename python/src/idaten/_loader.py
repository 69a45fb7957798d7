"""Shuffled batches straight from record files."""

import json
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from . import _torch
from ._arrays import Cells, Planes, form, one_of, whole
from ._batch import Batch
from ._feed import Feed
from ._records import Format, Path, file_names, warn_of_skipped
from ._torch import Share

ALONE = Share(0, 1)

# How many loops this worker has begun, by request. One that persists may make its loader anew in each epoch.
_loops_in_worker: Counter[str] = Counter()


class Loader:
    """Each loop over a loader is one epoch, which gives every sample of the files once.

    Under torchrun each process gets its share, and so does each worker of `DataLoader(loader, batch_size=None)`.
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
            get the same number of batches. By default PyTorch's process group says, or else `RANK` and `WORLD_SIZE`.
            With `world_size=1` this process gets every sample.
        drop_last: Whether to leave out the samples that do not fill a batch on every rank.
        shuffle_buffer: How many samples are mixed at a time.
        format: The format of all the files. By default each one's extension says.
        skip_invalid: Whether to leave out invalid records and games, with a warning.
        fill: "result" makes draws of the samples whose result is unknown. By default they are left out, with a
            warning. "score" is taken too, as by the command, although every record has one.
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
        rank: int | None = None,
        world_size: int | None = None,
        drop_last: bool = False,
        shuffle_buffer: int = 1 << 17,
        format: Format | None = None,
        skip_invalid: bool = False,
        fill: str | Iterable[str] = (),
    ) -> None:
        filled = fill.split(",") if isinstance(fill, str) else fill
        self._request = {
            **form(planes, dtype, compact),
            "files": file_names(files),
            "batch_size": whole("batch_size", batch_size, 1, 2**31 - 1),
            "seed": whole("seed", seed, 0, 2**64 - 1),
            "shuffle_buffer": whole("shuffle_buffer", shuffle_buffer, 1, 2**27),
            "shuffle": bool(shuffle),
            "policy": None if policy is None else bool(policy),
            "mask": bool(mask),
            "mirror": bool(mirror),
            "drop_last": bool(drop_last),
            "format": format or "",
            "skip_invalid": bool(skip_invalid),
            "fill": [one_of("fill", name, ("score", "result")) for name in filled],
        }
        self._rank, self._world_size = rank, world_size
        self._parent_rank: Share | None = None  # that of the process that pickled this loader
        # Whoever states a share within a worker has divided the work already, unless it is only the process's rank.
        stated, found = self._share(), _torch.process_rank()
        self._divided = bool(_torch.worker()) and world_size is not None and (stated != found or stated == ALONE)
        self._epoch = 0
        self._feed: Feed | None = None
        self._loop: object = None  # stands for the loop that may go on

    def _share(self) -> Share:
        """Is asked again for each loop, since the process group may be younger than the loader."""
        rank, world_size = self._rank, self._world_size
        if rank is None or world_size is None:
            found = _torch.process_rank() or self._parent_rank or ALONE
            world_size = found.of if world_size is None else world_size
            if rank is None and found.of not in (1, world_size) and world_size != 1:
                raise ValueError(f"give a rank: world_size is {world_size}, but there are {found.of} processes")
            if rank is None:
                rank = 0 if world_size == 1 else found.number
        world_size = whole("world_size", world_size, 1, 2**20)
        return Share(whole("rank", rank, 0, world_size - 1), world_size)

    @property  # type: ignore[misc]  # object's can be set
    def __class__(self) -> type["Loader"]:
        """`isinstance` reads this first. Thus a `DataLoader` takes a loader that is older than PyTorch's import."""
        _torch.register_as_dataset(Loader)
        return type(self)

    @property
    def samples(self) -> int:
        """The number of samples in an epoch, for all ranks together."""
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
        salt = self._salt()
        for left in reversed(range(batches)):
            if self._loop is not loop or not feed.command.running:
                raise RuntimeError("this loop cannot go on: the loader was closed, or another loop over it has begun")
            yield self._take(feed, (epoch, salt) if left == batches - 1 else None, more=left > 0)

    def _salt(self) -> int:
        """A worker's loader is a fresh copy that has counted no epoch, so PyTorch's seed varies its order."""
        if not (worker := _torch.worker()):
            return 0
        request = json.dumps(self._request)
        _loops_in_worker[request] += 1
        return (worker.seed + _loops_in_worker[request] * 0x9E3779B97F4A7C15) % 2**64  # any odd number

    def _take(self, feed: Feed, begin: tuple[int, int] | None, more: bool) -> Batch:
        try:
            if begin is not None:
                feed.begin(*begin)
            arrays = feed.take(more)
            arrays["label"] = arrays["label"].astype(np.int64)  # as PyTorch's losses want it
            return Batch(result=arrays.pop("result", None), **arrays)
        except BaseException:  # also Ctrl-C, which may have come in the middle of a message
            self.close()
            raise

    def _started(self) -> Feed:
        (rank, ranks), worker = self._share(), _torch.worker()
        number, workers = worker.share if worker and not self._divided else ALONE
        request = {**self._request, "rank": rank, "world_size": ranks, "worker": number, "workers": workers}
        if self._feed is None or not self._feed.command.running or self._feed.request != request:
            self.close()
            self._feed = Feed(request)
            if number == 0:
                warn_of_skipped(self._feed.description, 3)
                if unknown := self._feed.description["no_result"]:
                    message = f'left out {unknown} samples that have no result; fill="result" makes them draws'
                    warnings.warn(message, stacklevel=3)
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
        parent_rank = _torch.process_rank() or self._parent_rank  # a spawned worker has no process group
        return {**self.__dict__, "_feed": None, "_loop": None, "_parent_rank": parent_rank}
