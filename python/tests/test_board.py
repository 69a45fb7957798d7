import copy
import pickle
import random
from xml.etree import ElementTree

from helpers import MATED, START, Case, table

import idaten
from idaten import Board, IllegalMoveError


class OneBoard(Case):
    def test_boards_that_take_turns_follow_their_own_games(self):
        rng, ones, many = random.Random(1), [Board() for _ in range(3)], self.boards(["startpos"] * 3)
        for _ in range(600):
            number = rng.randrange(3)
            board, action = ones[number], rng.random()
            if action < 0.05:
                ones[number] = board = ones[number - 1].copy()
                many.copy(number - 1, number)
            elif action < 0.25 and board.history:
                self.assertEqual(board.history[-1], board.pop())
                many.pop(number)
            elif board.legal_moves:
                board.push(move := rng.choice(board.legal_moves))
                many.push(move, number)
            got = board.legal_moves, board.sfen(), board.usi(), board.turn, board.is_check(), board.key()
            questions = many.legal_moves, many.sfens, many.usi, many.turns, many.in_check, many.keys
            self.assertEqual(got, tuple(question(number)[0] for question in questions))

    def test_labels_give_the_table(self):
        for row in table("records.tsv")[::5]:
            board = Board(row["sfen"])
            self.assertEqual(board.label_of(row["move"]), int(row["label"]))
            self.assertEqual(board.move_of(int(row["label"])), row["move"])
            self.assertEqual(board.sfen(), row["sfen"])
        board, positions = Board(compact=True), idaten.encode("startpos", compact=True)
        self.assertEqual([board.move_of(label) for label in positions.labels[0]], positions.moves[0])

    def test_a_refused_move_changes_nothing(self):
        board = Board()
        for call, move, want in (
            (board.push, "7g7e", "^7g7e is illegal: the piece cannot get there"),
            (board.push, "7g7f 3c3d", "not one USI move"),
            (board.push, "", "not one USI move"),
            (board.push, "resign", "^resign is illegal"),
            (board.push, "７六歩", "not a USI move"),
            (board.push, -1, "out of range"),
            (board.label_of, "P*5e", "not in hand"),
            (board.move_of, 58, r"^7g7e \(label 58\) is illegal"),
        ):
            self.assertRaisesRegex(IllegalMoveError, want, call, move)
            self.assertEqual((board.sfen(), board.history, len(board.legal_moves)), (START, [], 30))
        self.assertRaises(IndexError, board.pop)
        self.assertRaisesRegex(idaten.Error, "^no position", Board, "")

    def test_endings(self):
        board = Board("8k/9/8P/9/9/9/9/9/K8 b G 1")
        self.assertEqual((board.is_game_over(), board.outcome(), board.mate_move(1)), (False, None, "G*1b"))
        board.push_usi("G*1b")
        self.assertEqual((board.is_game_over(), board.outcome(), board.move_number), (True, ("mate", "black"), 2))
        self.assertIsNone(Board(MATED).mate_move(3))
        self.assertEqual(Board("startpos moves" + " 5i4h 5a6b 4h5i 6b5a" * 3).outcome(), ("repetition", "draw"))
        self.assertEqual([Board("moves 7g7f", max_moves=most).is_game_over() for most in (1, 2)], [True, False])

    def test_copies_are_independent(self):
        board = Board("startpos moves 7g7f")
        for other in board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board)), eval(repr(board)):
            self.assertEqual(other, board)
            self.assertEqual(other.pop(), "7g7f")
            self.assertNotEqual(other, board)

    def test_it_serves_as_a_position(self):
        board = Board("startpos moves 7g7f")
        self.assertEqual(idaten.encode(board).moves, [board.legal_moves])
        boards = self.boards([board, "startpos"])
        boards.reset(board, which=[1])
        self.assertEqual([*boards.usi(), Board(board).usi()], [board.usi()] * 3)
        self.assertRaisesRegex(TypeError, "a str or a Board, not Boards", idaten.encode, boards)

    def test_it_draws_itself(self):
        board = Board("startpos moves 7g7f")
        self.assertIn("*歩", str(board))
        self.assertTrue(ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg"))
