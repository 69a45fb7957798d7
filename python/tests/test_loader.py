import pickle
import warnings

import numpy as np
from helpers import HCPE, HCPE3, PSV, SAZ, Case, WithoutMemfd, digest, joined, table

import idaten
from idaten import Loader


class Batches(Case):
    def test_records_give_the_table(self):
        rows = table("records.tsv")
        for path in HCPE, PSV:
            batches = list(Loader(path, 200, shuffle=False))
            self.assertEqual([len(batch) for batch in batches], [200, 200, 100])
            for name in "features1", "features2":
                self.assertEqual([digest(x) for x in joined(batches, name)], [row[name] for row in rows])
            self.assertEqual(joined(batches, "label").tolist(), [int(row["label"]) for row in rows])
            scores = np.array([int(row["score"]) for row in rows])
            np.testing.assert_allclose(joined(batches, "value"), 1 / (1 + np.exp(-0.0013226 * scores)), atol=1e-6)
            outcomes = [1 if r["winner"] == r["sfen"].split()[1] else 0 if r["winner"] in "bw" else 0.5 for r in rows]
            self.assert_same(joined(batches, "outcome"), np.array(outcomes, np.float32))
            self.assertIsNone(batches[0].policy)

    def test_every_form_equals_the_arrays_of_encode(self):
        files = [HCPE3, PSV, SAZ]
        for options, flags in (
            ({}, ["--float32"]),
            ({"planes": "entering-king"}, ["--float32", "--planes", "entering-king"]),
            ({"dtype": "uint8", "mask": True, "compact": True}, ["--mask", "--compact"]),
            ({"dtype": "packed", "planes": "entering-king"}, ["--packed", "--planes", "entering-king"]),
        ):
            batches = list(Loader(files, 150, shuffle=False, **options))
            for name, want in self.encoded(*files, *flags).items():
                with self.subTest(name, **options):
                    self.assert_same(joined(batches, name), want.astype(np.int64) if name == "label" else want)

    def test_packed_planes_unpack(self):
        for planes in "dlshogi", "entering-king":
            (packed,), (whole,) = (Loader(HCPE, 500, dtype=dtype, planes=planes) for dtype in ("packed", "float32"))
            features1, features2 = idaten.unpack(packed.features1, packed.features2)
            self.assert_same(features1, whole.features1)
            self.assert_same(features2, whole.features2)
        self.assertRaisesRegex(ValueError, "packed planes are", idaten.unpack, whole.features1, whole.features2)

    def test_half_the_samples_are_mirrored(self):
        both = self.encoded(HCPE3, "--mirror", "--mask")
        (batch,) = Loader(HCPE3, 1000, shuffle=False, mirror=True, mask=True, dtype="uint8")
        mirrored = (batch.features1 != both["features1"][::2]).any(axis=(1, 2, 3))
        self.assertAlmostEqual(mirrored.mean(), 0.5, delta=0.1)
        both["label"] = both["label"].astype(np.int64)
        for name, want in both.items():
            self.assert_same(getattr(batch, name), want[2 * np.arange(len(batch)) + mirrored])

    def test_an_epoch_gives_every_record_once_in_a_new_order(self):
        path = self.numbered(20_000)
        loader = Loader(path, 256, seed=5, dtype="packed", shuffle_buffer=4096)
        self.assertEqual((len(loader), loader.samples), (79, 20_000))
        first, second = joined(loader, "score"), joined(loader, "score")
        for order in first, second:
            self.assertEqual(sorted(order), list(range(20_000)))
            self.assertLess(abs(np.corrcoef(order, np.arange(20_000))[0, 1]), 0.15)
            self.assertLess((abs(np.diff(order)) < 32).mean(), 0.03)
        self.assertLess((first == second).mean(), 0.01)
        copy = pickle.loads(pickle.dumps(loader))
        copy.set_epoch(1)
        self.assert_same(joined(copy, "score"), second)
        other = Loader(path, 256, seed=6, dtype="packed", shuffle_buffer=4096)
        self.assertLess((first == joined(other, "score")).mean(), 0.01)

    def test_ranks_have_equal_numbers_of_batches(self):
        path = self.numbered(301)
        for drop_last, sizes in (False, [[50, 50, 1], [50, 49, 1], [50, 49, 1]]), (True, [[50, 50]] * 3):
            shares = [list(Loader(path, 50, rank=rank, world_size=3, drop_last=drop_last)) for rank in range(3)]
            self.assertEqual([[len(batch) for batch in share] for share in shares], sizes)
            scores = np.concatenate([joined(share, "score") for share in shares])
            self.assertEqual(len(set(scores)), sum(map(sum, sizes)))
        self.assertEqual(list(Loader(path, 302, drop_last=True)), [])

    def test_a_batch_is_the_callers_to_keep_and_to_change(self):
        path = self.numbered(2400)
        want = self.encoded(path, "--float32")
        with Loader(path, 120, shuffle=False) as loader:
            kept = []
            for number, batch in enumerate(loader):
                for name in "features1", "features2":
                    self.assert_same(getattr(batch, name), want[name][120 * number :][:120])
                batch.features2[:] = 9
                if number in (7, 12, 13, 14, 17):
                    kept.append((number, batch.features1[5]))
                else:
                    batch.features1[3] = 9
        for number, row in kept:
            self.assert_same(row, want["features1"][120 * number + 5])

    def test_a_new_loop_ends_the_one_before(self):
        loader = Loader(self.numbered(100), 10, shuffle=False)
        old = iter(loader)
        next(old)
        self.assertEqual(joined(loader, "score").tolist(), list(range(100)))
        self.assertRaisesRegex(RuntimeError, "another loop", next, old)

    def test_invalid_input_can_be_skipped(self):
        records, games = bytearray(self.numbered(100).read_bytes()), bytearray(SAZ.read_bytes())
        records[38 * 40 : 38 * 41], games[10:20] = bytes(38), bytes(10)
        files = [self.file("a.hcpe", records + b"cut"), self.file("b.saz", games)]
        with self.assertWarnsRegex(UserWarning, "(?s)skipped 3 as invalid.*a.hcpe: record 41.*b.saz: game 1"):
            scores = joined(Loader(files, 64, shuffle=False, skip_invalid=True), "score").tolist()
        self.assertEqual(scores[:99], [n for n in range(100) if n != 40])
        self.assertEqual(scores[99:], joined(Loader(SAZ, 64, shuffle=False), "score").tolist()[70:])

    def test_weights_come_with_saz2(self):
        self.assertIsNone(next(iter(Loader(HCPE3, 8))).weight)
        weights = joined(Loader([HCPE, SAZ], 300, shuffle=False), "weight")
        self.assert_same(weights, np.array([1] * 500 + [s.weight for s in idaten.samples(SAZ)], np.float32))

    def test_samples_without_a_result_are_left_out_unless_filled(self):
        games = bytearray(SAZ.read_bytes())
        games[10 + 32] = 11  # the first game's result: an error ended it
        path = self.file("a.saz", games)
        with self.assertWarnsRegex(UserWarning, 'left out 70 samples that have no result; fill="result"'):
            kept = joined(Loader(path, 64, shuffle=False), "result")
        self.assert_same(kept, joined(Loader(SAZ, 64, shuffle=False), "result")[70:])
        for fill in "result", "score,result", ["result"]:
            with warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                filled = joined(Loader(path, 64, shuffle=False, fill=fill), "result")
            self.assertEqual(filled.tolist(), [0] * 70 + kept.tolist())
        self.assertEqual([sample.result for sample in idaten.samples(path)], [None] * 70 + kept.tolist())
        self.assertRaisesRegex(ValueError, "fill must be", Loader, path, 1, fill="draw")

    def test_bad_files_are_named(self):
        (folder := self.folder / "g.hcpe").mkdir()
        damaged = bytearray(HCPE.read_bytes())
        damaged[38 * 400 : 38 * 401] = bytes(38)
        for path, want in (
            (self.file("a.hcpe", damaged), "a.hcpe: record 401: corrupt position"),
            (self.file("b.hcpe", HCPE.read_bytes()[:-1]), "record 500: cut off"),
            (self.file("c.hcpe", HCPE3.read_bytes()), "holds hcpe3 games"),
            (self.file("d.hcpe3", HCPE3.read_bytes()[:-1]), "game 6 at offset"),
            (self.file("e.csa", b""), "use idaten convert"),
            (self.file("f.psv", b""), "no samples"),
            (self.folder / "missing.psv", "missing.psv"),
            (folder, "not a regular file"),
        ):
            self.assertRaisesRegex(idaten.Error, want, lambda path=path: [len(batch) for batch in Loader(path, 64)])
        self.assertEqual(Loader(self.file("棋譜 --x.bin", PSV.read_bytes()), 1, format="psv").samples, 500)

    def test_a_file_that_changes_is_noticed(self):
        path = self.numbered(100)
        loader = Loader(path, 10)
        self.assertEqual(len(loader), 10)
        path.write_bytes(path.read_bytes()[:380])
        self.assertRaisesRegex(idaten.Error, "has changed", list, loader)

    def test_bad_options_are_refused_at_once(self):
        for name, value in ("batch_size", 0), ("rank", 1), ("seed", -1), ("dtype", "int8"), ("planes", "all"):
            self.assertRaisesRegex(ValueError, name, Loader, HCPE, **{"batch_size": 1, name: value})
        self.assertRaises(TypeError, Loader, HCPE, 1.5)
        self.assertRaisesRegex(ValueError, "at least one file", Loader, [], 1)


class BatchesInATemporaryFile(WithoutMemfd, Batches):
    pass
