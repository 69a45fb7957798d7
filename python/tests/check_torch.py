"""Checks the loader against PyTorch itself, for which test_torch.py has stand-ins. Run it alone, or under torchrun."""

import tempfile
from pathlib import Path

import numpy as np
import torch
import torch.distributed as dist
from helpers import numbered_records
from torch.nn import functional
from torch.utils.data import DataLoader

import idaten

SAMPLES = 1001


def of_all_ranks(item):
    if not dist.is_initialized():
        return [item]
    items = [None] * dist.get_world_size()
    dist.all_gather_object(items, item)
    return items


def epoch(batches):
    """Checks that all ranks together get each sample once, and gives this rank's order."""
    kept = list(batches)
    assert of_all_ranks(len(kept)) == of_all_ranks(len(batches)) and len(set(of_all_ranks(len(kept)))) == 1
    order = np.concatenate([batch.score for batch in kept])
    assert sorted(np.concatenate(of_all_ranks(order))) == list(range(SAMPLES))
    for batch in kept:
        assert (batch.features1[:, 7].sum((1, 2)) == 1).all()  # one king each
        functional.cross_entropy(torch.zeros(len(batch), 2187), torch.as_tensor(batch.label))
        functional.binary_cross_entropy_with_logits(torch.zeros(len(batch)), torch.as_tensor(batch.outcome))
    return order


def check(path):
    loader = idaten.Loader(path, 64)  # older than the process group
    if dist.is_torchelastic_launched():
        dist.init_process_group("gloo")
    ways = {"directly": loader}
    for options in (
        {},
        {"num_workers": 2},
        {"num_workers": 3, "persistent_workers": True},
        {"num_workers": 2, "persistent_workers": True, "multiprocessing_context": "spawn"},
    ):
        ways[f"DataLoader {options}"] = DataLoader(loader, batch_size=None, **options)
    for name, batches in ways.items():
        first = epoch(batches)
        next(iter(batches))  # an epoch that is given up
        assert (first == epoch(batches)).mean() < 0.1, name
        print("ok:", name, flush=True)
    if dist.is_initialized():
        dist.destroy_process_group()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "numbered.hcpe")).write_bytes(numbered_records(SAMPLES))
        check(path)
