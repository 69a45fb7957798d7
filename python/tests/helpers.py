"""The tests need the command: set IDATEN, or put idaten on the PATH."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np

import idaten

CASES = Path(__file__).parents[2] / "internal/testkit/cases/testdata"
HCPE, PSV, HCPE3, SAZ = (CASES / name for name in ("records.hcpe", "records.psv", "selfplay.hcpe3", "selfplay.saz"))

START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
MATED = "8k/8G/8P/9/9/9/9/9/K8 w - 1"


def command(*args):
    run = subprocess.run([os.environ.get("IDATEN", "idaten"), *args], check=True, capture_output=True)
    return run.stdout.decode()


def random_labels(boards, rng):
    """A legal label for each board, or -1 where the game is over."""
    legal = boards.legal_labels()
    picks = rng.integers(np.maximum((legal >= 0).sum(1), 1))
    return np.where(boards.outcomes().over, -1, legal[np.arange(len(boards)), picks])


def numbered_records(count):
    """Records of hcpe whose scores count from 0, and then wrap round."""
    records = np.resize(np.fromfile(HCPE, np.uint8), (count, 38))
    records[:, 32:34] = np.arange(count).astype("<i2").view(np.uint8).reshape(-1, 2)
    return records.tobytes()


def table(name):
    with open(CASES / name, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def digest(planes):
    cells = np.flatnonzero(planes).astype(np.int64)
    return f"{len(cells)}:{(cells * cells).sum()}"


def joined(batches, name):
    return np.concatenate([getattr(batch, name) for batch in batches])


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def boards(self, *args, **options):
        boards = idaten.Boards(*args, **options)
        self.addCleanup(boards.close)
        return boards

    def file(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def numbered(self, count):
        return self.file(f"{count}.hcpe", numbered_records(count))

    def encoded(self, *args):
        out = self.folder / "arrays"
        command("encode", *args, "--out", out)
        return {path.stem: np.load(path) for path in out.glob("*.npy")}

    def assert_same(self, got, want):
        self.assertEqual((got.dtype, got.shape), (want.dtype, want.shape))
        self.assertTrue(np.array_equal(got, want))


class WithoutMemfd:
    """Shares memory through a temporary file, as on macOS."""

    def setUp(self):
        super().setUp()
        patch = mock.patch("idaten._memory.memory_file", return_value=None)
        patch.start()
        self.addCleanup(patch.stop)
