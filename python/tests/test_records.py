import sys
from pathlib import Path

import numpy as np
from helpers import HCPE, HCPE3, MATED, PSV, START, Case, command, joined, table

import idaten
from idaten import GameWriter, Loader

sys.path.append(str(Path(__file__).parents[2] / "examples/selfplay"))
import search

MATE_IN_ONE = "8k/9/8P/9/9/9/9/9/K8 b G 1"


class Samples(Case):
    def test_records_give_the_table(self):
        want = [(row["sfen"], row["move"], int(row["label"]), int(row["score"])) for row in table("records.tsv")]
        self.assertEqual([(s.sfen, s.move, s.label, s.score) for s in idaten.samples(PSV)], want)
        (batch,) = Loader(HCPE, 500, shuffle=False, compact=True)
        got = list(idaten.samples([HCPE], compact=True))
        for name in "label", "result", "value":
            want = getattr(batch, name)
            self.assert_same(np.array([getattr(sample, name) for sample in got], want.dtype), want)

    def test_self_play_gives_the_table(self):
        for sample, row in zip(idaten.samples(HCPE3), table("selfplay.tsv"), strict=True):
            self.assertEqual((sample.sfen, sample.move, sample.result), (row["sfen"], row["move"], int(row["result"])))
            self.assertEqual(" ".join(f"{move}:{count}" for move, count in sample.visits.items()), row["visits"])

    def test_a_bad_record_is_raised_or_skipped(self):
        path = self.file("a.bin", HCPE.read_bytes()[:76] + bytes(38) + HCPE.read_bytes()[:38])
        self.assertRaisesRegex(idaten.Error, "a.bin: record 3", list, idaten.samples(path, format="hcpe"))
        with self.assertWarnsRegex(UserWarning, "skipped 1"):
            self.assertEqual(len(list(idaten.samples(path, format="hcpe", skip_invalid=True))), 3)


class Writing(Case):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "games.hcpe3"

    def test_the_bytes_are_those_of_the_format(self):
        with GameWriter(self.path) as writer:
            writer.write("startpos", ["7g7f"], [{"7g7f": 3, "2g2f": 1, "1g1f": 0}], scores=[-5], winner="white")
        advance, other = 60 << 7 | 59, 15 << 7 | 14
        self.assertEqual(
            self.path.read_bytes()[32:], np.array([1, 2, advance, -5, 2, advance, 3, other, 1], "<i2").tobytes()
        )

    def test_every_form_comes_back(self):
        row = np.zeros(2187, np.float32)
        row[[59, 14]] = 200_000, 100_000
        with GameWriter(self.path) as writer:
            writer.write(
                "moves 5g5f", np.array([59, 59, 14]), [row, None, {14: 1}], values=[0.25, 0.5, 1], winner="draw"
            )
            writer.write(MATE_IN_ONE, ["G*1b"], [{"G*1b": 9}], scores=[100])
        got = [(s.move, s.visits, round(s.value, 2), s.result) for s in idaten.samples(self.path)]
        want = [("3c3d", {"8c8d": 32768, "3c3d": 65535}, 0.25, 0), ("8c8d", {"8c8d": 1}, 1, 0)]
        self.assertEqual(got, [*want, ("G*1b", {"G*1b": 9}, 0.53, 1)])

    def test_the_ending_is_flagged(self):
        with GameWriter(self.path, max_moves=1) as writer:
            writer.write("startpos", ["7g7f"], [{"7g7f": 1}], values=[0.5])
        self.assertIn("\tdraw\tmove-limit\t", command("records", "show", self.path))

    def test_a_bad_game_writes_nothing(self):
        good = {"start": START, "moves": ["7g7f"], "visits": [{"7g7f": 1}], "values": [0.5], "winner": "draw"}
        with GameWriter(self.path) as writer:
            for kind, want, change in (
                (idaten.Error, "index 0: 7g7e is illegal", {"moves": ["7g7e"]}),
                (idaten.Error, r"among its visits, P\*5e is illegal", {"visits": [{"P*5e": 1}]}),
                (idaten.Error, "7g7f twice", {"visits": [{"7g7f": 1, 59: 1}]}),
                (idaten.Error, "not over", {"winner": None}),
                (idaten.Error, "ended by mate", {"start": MATE_IN_ONE, "moves": ["G*1b"], "visits": [None]}),
                (idaten.Error, "the start: .*king", {"start": "8k/9/9/9/9/9/9/9/9 b G 1"}),
                (ValueError, "1 moves, but 0 visits", {"visits": []}),
                (ValueError, "not shares", {"visits": [{"7g7f": 0.5}]}),
                (ValueError, "whole numbers", {"visits": [{"7g7f": -1}]}),
                (ValueError, r"shape \(2187,\)", {"visits": [np.ones(1496)]}),
                (ValueError, "from 0 for a loss", {"values": [-0.5]}),
                (ValueError, "from 0 for a loss", {"values": [np.nan]}),
                (TypeError, "either values or scores", {"values": None}),
            ):
                self.assertRaisesRegex(kind, want, writer.write, **{**good, **change})
        self.assertRaisesRegex(ValueError, "closed", writer.write, **good)
        self.assertEqual(self.path.read_bytes(), b"")

    def test_an_old_file_is_kept_unless_the_mode_says(self):
        for mode, want in ("x", 1), ("a", 2), ("w", 1):
            with GameWriter(self.path, mode) as writer:
                writer.write(MATE_IN_ONE, ["G*1b"], [{"G*1b": 1}], values=[1])
            self.assertRaises(FileExistsError, GameWriter, self.path)
            self.assertEqual(Loader(self.path, 1).samples, want)
        for other in "hcpe", "kif":
            self.assertRaisesRegex(ValueError, f"says {other}", GameWriter, self.folder / f"a.{other}", "w")


def know_nothing(inputs):
    return np.zeros(inputs.mask.shape, np.float32), np.zeros(len(inputs.mask), np.float32)


class SelfPlayExample(Case):
    def test_the_search_finds_a_mate_and_avoids_one(self):
        threatened = "8k/9/8P/9/9/9/9/9/K8 w G 1"  # G*1b follows any move but the king's
        boards = self.boards([MATE_IN_ONE, MATED, threatened.replace(" G ", " Gp ")])
        before = boards.usi()
        found = search.search(boards, np.array([0, 2]), 300, know_nothing, np.random.default_rng(0))
        self.assertEqual((boards.usi(), found.visits.sum(1).tolist()), (before, [300, 300]))
        boards.push(found.labels[[0, 1], found.visits.argmax(1)], [0, 2])
        self.assertEqual((boards.outcomes().ending[0], boards.mates(3, 2).plies[0]), ("mate", 0))
        self.assertGreater(found.value[0], 0.7)

    def test_its_games_are_written_and_loaded(self):
        path, boards = self.folder / "a.hcpe3", self.boards(["startpos"] * 3 + [MATE_IN_ONE, MATED], max_moves=12)
        with GameWriter(path, max_moves=12) as writer:
            for game in search.play(boards, 8, know_nothing, np.random.default_rng(0)):
                writer.write(**game)
        self.assertTrue(boards.outcomes().over.all())
        samples = list(idaten.samples(path))
        self.assertGreater(len(samples), 36)
        self.assertTrue(all(sum(s.visits.values()) == 8 and s.move in s.visits for s in samples))
        np.testing.assert_allclose(joined(Loader(path, 16), "policy").sum(1), np.ones(len(samples)))
