import itertools
import json
import pickle
import tracemalloc

import numpy as np
from helpers import CASES, MATED, START, Case, WithoutMemfd, command, random_labels, table

import idaten
from idaten import Boards, IllegalMoveError

AFTER_7G7F = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2"


class Arrays(Case):
    def test_random_games_give_the_arrays_of_encode(self):
        for options, flags, count in (
            ({}, ["--float32"], 120),  # so many that the planes go past the cache
            ({"planes": "entering-king"}, ["--float32", "--planes", "entering-king"], 5),
            ({"dtype": "uint8", "compact": True}, ["--compact"], 5),
            ({"dtype": "packed", "planes": "entering-king"}, ["--packed", "--planes", "entering-king"], 5),
        ):
            boards, rng, sfens, kept = self.boards(["startpos"] * count, **options), np.random.default_rng(1), [], []
            for ply in range(120):
                boards.push(random_labels(boards, rng))
                if ply % 20 == 19:
                    which = None if ply % 40 == 19 else rng.permutation(count)[: count // 2 + 1]
                    sfens += boards.sfens(which)
                    kept.append(boards.encode(which))  # more than there are slots
            want = self.encoded(self.file("a.sfen", "\n".join(sfens).encode()), "--mask", *flags)
            for name, got in zip(idaten.Encoded._fields, zip(*kept, strict=True), strict=True):
                with self.subTest(name, **options):
                    self.assert_same(np.concatenate(got), want[name])

    def test_arrays_are_the_callers_to_change_and_outlast_the_boards(self):
        with Boards(["startpos"] * 2) as boards:
            for _ in range(3):
                batch = boards.encode()
                self.assertEqual([array.sum() for array in batch[1:]], [0, 60])
                for array in batch:
                    array.fill(1)
        self.assertTrue(batch.mask.all())
        self.assertRaisesRegex(idaten.Error, "closed", boards.encode)

    def test_kept_arrays_take_the_memory_of_their_own_rows(self):
        boards = self.boards(["startpos"] * 256)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        kept = [boards.encode(board) for board in range(40)]
        self.assertLess(tracemalloc.get_traced_memory()[0], 2 * sum(array.nbytes for row in kept for array in row))


class ArraysInATemporaryFile(WithoutMemfd, Arrays):
    pass


class Changes(Case):
    def test_labels_and_moves_agree_and_pop_undoes_them(self):
        for compact in False, True:
            by_label, by_move = (self.boards(["startpos"] * 8, compact=compact) for _ in range(2))
            rng, seen = np.random.default_rng(2), []
            for _ in range(60):
                seen.append((by_label.sfens(), by_label.keys().tolist()))
                labels, legal = random_labels(by_label, rng), by_label.legal_labels()
                for row, mask in zip(legal, by_label.encode().mask, strict=True):
                    self.assertEqual(sorted(row[row >= 0]), np.flatnonzero(mask).tolist())
                places = (legal == labels[:, None]).argmax(1)
                by_move.push([moves[i] for moves, i in zip(by_move.legal_moves(), places, strict=True)])
                by_label.push(labels)
            self.assertEqual(by_label.usi(), by_move.usi())
            for want in reversed(seen):
                by_label.pop()
                self.assertEqual((by_label.sfens(), by_label.keys().tolist()), want)

    def test_every_way_to_choose_and_to_pass(self):
        for moves, which in (
            ([-1, 59, -1], None),
            ([None, "7g7f", -1], None),
            (np.array(["", "7g7f", ""]), None),
            ([[-1, -1], [59, -1], [-1, -1]], None),
            (59, 1),
            ("7g7f", [False, True, False]),
            (np.array([-1, 59], np.int16), (2, -2)),
            (np.array([59], np.uint64), slice(1, 2)),
        ):
            with self.subTest(moves), Boards(["startpos"] * 3) as boards:
                boards.push(moves, which)
                self.assertEqual(boards.sfens(), [START, AFTER_7G7F, START])
                self.assertEqual((boards.turns().tolist(), boards.plies([1, 2]).tolist()), ([0, 1, 0], [1, 0]))

    def test_no_boards(self):
        for boards, which in (self.boards([]), None), (self.boards("startpos"), []):
            boards.push([], which)
            boards.pop(which)
            boards.reset([], which)
            boards.copy([], which)
            self.assertEqual(boards.encode(which).features1.shape, (0, 62, 9, 9))
            for answer in boards.legal_labels(which), boards.sfens(which), *boards.outcomes(which), boards.keys(which):
                self.assertEqual(len(answer), 0)

    def test_an_illegal_move_is_named_and_changes_no_board(self):
        pinned, doubled = "4r3k/9/9/9/9/9/9/4G4/4K4 b - 1", "4k4/9/9/9/9/9/4P4/9/4K4 b P 1"
        boards = self.boards(["startpos", pinned, doubled])
        before = boards.usi()
        for moves, want in (
            (["7g7f", "5h4h", ""], "board 1: 5h4h is illegal: it leaves the king in check"),
            ([59, 4 * 81 + 34, -1], r"board 1: 5h4h \(label 358\) is illegal: it leaves the king in check"),
            ([59, -1, 20 * 81 + 40], r"board 2: P\*5e \(label 1660\) is illegal: two pawns on a file"),
            ([59, 0, -1], "board 1: label 0 is illegal: the mover has no piece that comes to 1a"),
            ([59, -1, 2187], "board 2: label 2187 is illegal: .*out of range"),
            ([59, -2, -1], "board 1: label -2"),
            ([2**32 + 59, -1, -1], "board 0: .*out of range"),
            (["7g7f", "", "nonsense"], 'board 2: "nonsense" is illegal: it is not a USI move'),
            (["7g7f", "", "null"], "board 2: null is illegal"),
            ([["7g7f", "3c3d"], ["5h5g", "1a1b"], ["5g5f", "5g5f"]], "board 2: 5g5f is illegal: the mover has no"),
        ):
            self.assertRaisesRegex(IllegalMoveError, want, boards.push, moves)
            self.assertEqual(boards.usi(), before)
        with self.assertRaises(ValueError) as caught:
            boards.push("P*5e", [2])
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.board, error.move, error.rule), (2, "P*5e", "two pawns on a file"))

    def test_other_mistakes_change_no_board(self):
        boards = self.boards(["startpos moves 7g7f", "startpos"])
        before = boards.usi()
        for kind, want, call in (
            (idaten.Error, "board 1: cannot take back 1 of its 0", boards.pop),
            (idaten.Error, "cannot take back -1", lambda: boards.pop(plies=-1)),
            (idaten.Error, "index 1: ", lambda: boards.reset([MATED, "nonsense"])),
            (ValueError, "1 positions, but 2", lambda: boards.reset([MATED])),
            (ValueError, r"shape \(1,\), but there are 2", lambda: boards.push([59])),
            (ValueError, "twice", lambda: boards.push([59, 59], [1, -1])),
            (TypeError, "one is 59.0", lambda: boards.push([59.0, 59.0])),
            (TypeError, "one is 59", lambda: boards.push(["3c3d", 59])),
            (IndexError, "2", lambda: boards.copy(0, 2)),
            (IndexError, "boolean", lambda: boards.sfens([True])),
            (ValueError, "plies must be from 1 to 9", lambda: boards.mates(10)),
        ):
            self.assertRaisesRegex(kind, want, call)
            self.assertEqual(boards.usi(), before)

    def test_bad_options_are_refused_at_once(self):
        self.assertRaisesRegex(ValueError, "at most 131072", Boards, itertools.repeat("startpos"))
        self.assertRaisesRegex(idaten.Error, "index 1", Boards, ["startpos", "startpos moves 7g7e"])
        self.assertRaisesRegex(TypeError, r'"startpos"] \* 256', Boards, 256)
        for name, value in ("dtype", "int8"), ("max_moves", 0), ("declaration", "28"):
            self.assertRaisesRegex(ValueError, name, Boards, "startpos", **{name: value})

    def test_copy_and_reset(self):
        starts = [f"sfen {START} moves 7g7f", f"sfen {START}", f"sfen {MATED}"]
        boards = self.boards(starts)
        boards.copy([1, 0], [0, 1])
        self.assertEqual(boards.usi(), [starts[1], starts[0], starts[2]])
        boards.copy(1, None)
        boards.pop(plies=[0, 1, 0])
        self.assertEqual(boards.usi(), [starts[0], starts[1], starts[0]])
        boards.reset(which=[2])
        boards.reset(MATED, which=0)
        self.assertEqual(boards.usi(), [starts[2], starts[1], starts[2]])
        self.assertEqual(boards.in_check().tolist(), [True, False, True])
        boards.reset()
        self.assertEqual(boards.usi(), starts)


class Rules(Case):
    def test_random_games_end_as_the_command_says(self):
        # Kings that pawns wall in soon repeat.
        walled = "7k1/6pnp/6P1P/9/9/9/p1p6/PNP6/1K7 b - 1"
        boards, rng = self.boards(["startpos", walled, "k8/9/9/9/9/9/9/9/8K b - 1"] * 30), np.random.default_rng(3)
        for _ in range(300):
            boards.push(random_labels(boards, rng))
        lines = command("games", "--json", self.file("a.usi", "\n".join(boards.usi()).encode())).splitlines()
        want = [
            [(game[name] or "").replace("unknown", "") for name in ("ending", "winner")]
            for game in map(json.loads, lines)
        ]
        got = boards.outcomes()
        self.assertEqual(np.stack([got.ending, got.winner], 1).tolist(), want)
        self.assertEqual(set(got.ending), {"", "mate", "repetition"})
        self.assertEqual(got.result.tolist(), [-1 if ending == "mate" else 0 for ending in got.ending])

    def test_repetitions_give_the_table(self):
        rows = table("repetition.tsv")
        words = {"rep_draw": ("repetition", 0), "rep_win": ("perpetual-check", 1), "rep_lose": ("perpetual-check", -1)}
        got = self.boards(row["position"] for row in rows).outcomes()
        want = [words.get(row["repetition"], ("", 0)) for row in rows]
        self.assertEqual(list(zip(got.ending, got.result, strict=True)), want)

    def test_declarations_give_the_table(self):
        rows = table("declaration.tsv")
        for rule in "27", "24", None:
            got = self.boards((row["sfen"] for row in rows), declaration=rule).outcomes()
            self.assertEqual((got.ending == "declaration").tolist(), [row.get(f"point{rule}") == "1" for row in rows])
            self.assertTrue((got.result[got.ending == "declaration"] == 1).all())

    def test_the_try_rule_and_the_move_limit(self):
        boards = self.boards(["k8/4K4/9/9/9/9/9/9/9 b - 1", "startpos"], declaration="try", max_moves=1)
        self.assertFalse(boards.outcomes().over.any())
        boards.push(["5b5a", "7g7f"])
        got = [array.tolist() for array in boards.outcomes()]
        self.assertEqual(got, [[True, True], ["try", "move-limit"], ["black", "draw"], [-1, 0]])

    def test_mates_give_the_table(self):
        rows = table(CASES.parents[3] / "mate/testdata/mates.tsv")[::3]
        boards, lengths = self.boards((row["sfen"] for row in rows), compact=True), [int(row["plies"]) for row in rows]
        got = boards.mates(5)
        self.assertEqual(got.plies.tolist(), [length if length <= 5 else 0 for length in lengths])
        self.assert_same(got.label < 0, got.plies == 0)
        boards.push(got.label)
        self.assertEqual(set(boards.outcomes(got.plies == 1).ending), {"mate"})
