"""The loader under torchrun and in a DataLoader, with stand-ins for the little that it sees of PyTorch."""

import abc
import os
import pickle
import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np
from helpers import Case, joined

from idaten import Batch, Loader


def torchrun(rank, world_size):
    return mock.patch.dict(os.environ, RANK=str(rank), WORLD_SIZE=str(world_size))


def process_group(rank, world_size):
    answers = {"is_available": True, "is_initialized": True, "get_rank": rank, "get_world_size": world_size}
    module = SimpleNamespace(**{name: mock.Mock(return_value=answer) for name, answer in answers.items()})
    return mock.patch.dict(sys.modules, {"torch.distributed": module})


def worker(number, workers, base_seed):
    info = SimpleNamespace(id=number, num_workers=workers, seed=base_seed + number)
    return mock.patch.dict(sys.modules, {"torch.utils.data": SimpleNamespace(get_worker_info=lambda: info)})


def through_workers(make, workers, base_seed):
    """Gives the batches of an epoch, in which each worker is a new process that loops over make()."""
    batches = []
    for number in range(workers):
        with worker(number, workers, base_seed), mock.patch.dict("idaten._loader._loops_in_worker", clear=True):
            batches += make()
    return batches


def scores(batches):
    return joined(batches, "score").tolist()


class Torch(Case):
    def setUp(self):
        super().setUp()
        self.path = self.numbered(301)

    def loader(self, **options):
        return Loader(self.path, 20, dtype="packed", **options)

    def assert_each_once(self, *shares):
        self.assertEqual(sorted(score for share in shares for score in share), list(range(301)))

    def test_ranks_are_found_even_after_the_loader_has_started(self):
        want = [scores(self.loader(rank=rank, world_size=2)) for rank in range(2)]
        self.assert_each_once(*want)
        for launcher in torchrun, process_group:
            for rank in range(2):
                loader = self.loader()
                self.assertEqual(len(loader), 16)
                with launcher(rank, 2):
                    self.assertEqual((len(loader), scores(loader)), (8, want[rank]))

    def test_a_stated_share_wins(self):
        with torchrun(1, 2):
            self.assert_each_once(scores(self.loader(world_size=1)))
            self.assert_each_once(*(scores(self.loader(rank=rank, world_size=3)) for rank in range(3)))
            self.assertRaisesRegex(ValueError, "give a rank", self.loader, world_size=3)
        with torchrun(2, 2):
            self.assertRaisesRegex(ValueError, "RANK='2'", self.loader)

    def test_workers_of_every_rank_give_each_sample_once_in_a_new_order(self):
        epochs = []
        for epoch in range(2):
            shares = []
            for rank in range(2):
                with process_group(rank, 2):  # which a spawned worker has not
                    pickled = pickle.dumps(self.loader())
                batches = through_workers(lambda p=pickled: pickle.loads(p), 3, base_seed=100 * rank + epoch)
                self.assertEqual(len(batches), 8)
                shares.append(scores(batches))
            self.assert_each_once(*shares)
            epochs.append(shares[0])
        self.assertLess(np.equal(*epochs).mean(), 0.1)

    def test_a_loader_that_is_made_in_a_worker(self):
        self.assert_each_once(scores(through_workers(self.loader, 2, 5)))
        ranks = iter(range(2))  # the program divides the work by itself
        self.assert_each_once(scores(through_workers(lambda: self.loader(rank=next(ranks), world_size=2), 2, 5)))
        with torchrun(0, 2):
            batches = through_workers(lambda: self.loader(rank=0, world_size=2), 2, 5)
            self.assertEqual(sorted(scores(batches)), sorted(scores(self.loader())))
        with worker(0, 1, 5):  # one that persists keeps its seed
            self.assertNotEqual(scores(self.loader()), scores(self.loader()))

    def test_a_dataloader_takes_the_loader_and_converts_its_batches(self):
        loader, dataset = self.loader(), abc.ABCMeta("IterableDataset", (), {})
        with mock.patch.dict(sys.modules, {"torch.utils.data": SimpleNamespace(IterableDataset=dataset)}):
            self.assertIsInstance(loader, dataset)
        batch = next(iter(loader))
        self.assertEqual(batch.label.dtype, np.int64)
        self.assertTrue(isinstance(batch, tuple) and hasattr(batch, "_fields"))
        for other in Batch(*(array for array in batch)), pickle.loads(pickle.dumps(batch)), batch._replace(mask=None):
            self.assertEqual(len(other), 20)
            self.assert_same(other.outcome, batch.outcome)
