"""The tests need the command: set IDATEN, or put idaten on the PATH."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

CASES = Path(__file__).parents[2] / "internal/testkit/cases/testdata"
HCPE, PSV, HCPE3, SAZ = (CASES / name for name in ("records.hcpe", "records.psv", "selfplay.hcpe3", "selfplay.saz"))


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

    def file(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def numbered(self, count):
        """A file of hcpe records whose scores count from 0, and then wrap round."""
        records = np.resize(np.fromfile(HCPE, np.uint8), (count, 38))
        records[:, 32:34] = np.arange(count).astype("<i2").view(np.uint8).reshape(-1, 2)
        return self.file(f"{count}.hcpe", records.tobytes())

    def encoded(self, *args):
        out = self.folder / "arrays"
        subprocess.run(
            [os.environ.get("IDATEN", "idaten"), "encode", *args, "--out", out], check=True, capture_output=True
        )
        return {path.stem: np.load(path) for path in out.iterdir()}

    def assert_same(self, got, want):
        self.assertEqual((got.dtype, got.shape), (want.dtype, want.shape))
        self.assertTrue(np.array_equal(got, want))
