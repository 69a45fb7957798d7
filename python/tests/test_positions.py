import numpy as np
from helpers import MATED, Case, digest, table

import idaten


class Positions(Case):
    def test_planes_and_labels_give_the_tables(self):
        rows = table("records.tsv")
        got = idaten.encode(row["sfen"] for row in rows)
        self.assertEqual([digest(x) for x in got.features1], [row["features1"] for row in rows])
        self.assertEqual([digest(x) for x in got.features2], [row["features2"] for row in rows])
        logits = np.zeros(got.mask.shape, np.float32)
        logits[~got.mask] = np.nan
        logits[np.arange(len(rows)), [int(row["label"]) for row in rows]] = 1
        self.assertEqual(got.best_moves(logits), [row["move"] for row in rows])
        for mask, labels in zip(got.mask, got.labels, strict=True):
            self.assertEqual(np.flatnonzero(mask).tolist(), sorted(labels))

        rows = table("entering-planes.tsv")
        got = idaten.encode([row["sfen"] for row in rows], planes="entering-king", dtype="uint8")
        planes = [" ".join(map(str, np.flatnonzero(x.all(axis=(1, 2))))) or "-" for x in got.features2]
        self.assertEqual(planes, [row["planes"] for row in rows])

    def test_probabilities(self):
        got = idaten.encode(["startpos moves 7g7f", MATED], compact=True)
        logits = np.zeros((2, 1496))
        logits[0, got.labels[0][got.moves[0].index("3c3d")]] = 2 * np.log(29)
        first, second = got.probabilities(logits, temperature=2)
        self.assertAlmostEqual(first["3c3d"], 0.5)
        self.assertEqual((len(first), second, got.best_moves(logits)), (30, {}, ["3c3d", None]))
        self.assertRaisesRegex(ValueError, r"shape \(2, 1496\)", got.best_moves, np.zeros((2, 2187)))
        self.assertRaisesRegex(ValueError, "index 0 is nan", got.best_moves, logits * np.nan)
        self.assertRaisesRegex(ValueError, "temperature", got.probabilities, logits, 0)

    def test_odd_lists(self):
        self.assertEqual(idaten.encode([]).features1.shape, (0, 62, 9, 9))
        self.assertEqual(len(idaten.encode("startpos\n")), 1)
        for text in "", "nonsense", "startpos\nstartpos":
            self.assertRaisesRegex(idaten.Error, "index 1", idaten.encode, ["startpos", text])
        self.assertRaisesRegex(idaten.Error, "index 100", idaten.encode, ["startpos"] * 100 + ["nonsense"])
        self.assertRaisesRegex(idaten.Error, "too many", idaten.encode, ["startpos"] * 10**6)
        self.assertRaises(TypeError, idaten.encode, [None])
