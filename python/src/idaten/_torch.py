"""What a loader learns from PyTorch, which it never imports: if the program has not, there is nothing to learn."""

import os
import sys
from typing import NamedTuple


class Share(NamedTuple):
    """One of several processes."""

    number: int
    of: int


class Worker(NamedTuple):
    """A process of a `DataLoader`."""

    share: Share
    seed: int
    """The same for all its workers, and drawn anew whenever it starts them."""


def process_rank() -> Share | None:
    """Returns this process's place in distributed training, by its process group or else by torchrun's variables."""
    distributed = sys.modules.get("torch.distributed")
    if distributed and distributed.is_available() and distributed.is_initialized():
        return Share(distributed.get_rank(), distributed.get_world_size())
    rank, world_size = os.environ.get("RANK"), os.environ.get("WORLD_SIZE")
    if not rank or not world_size:
        return None
    if not (rank.isdecimal() and world_size.isdecimal() and int(rank) < int(world_size)):
        raise ValueError(f"the environment has RANK={rank!r} and WORLD_SIZE={world_size!r}, which name no rank")
    return Share(int(rank), int(world_size))


def worker() -> Worker | None:
    data = sys.modules.get("torch.utils.data")
    if data and (info := data.get_worker_info()):
        return Worker(Share(info.id, info.num_workers), info.seed - info.id)
    return None


def register_as_dataset(cls: type) -> None:
    """A `DataLoader` loops only over an `IterableDataset`, and tries to index anything else."""
    if dataset := getattr(sys.modules.get("torch.utils.data"), "IterableDataset", None):
        dataset.register(cls)
