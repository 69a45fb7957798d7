package mate

import (
	"math/rand/v2"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// This file has the slow, obvious searches that the fast ones are compared with.

const never = 1 << 20

func generated(pos *position.Position, attacking bool) []shogi.Move {
	var list movegen.List
	if attacking {
		movegen.Generate(pos, movegen.LegalChecksAll, &list)
	} else {
		movegen.Generate(pos, movegen.LegalAll, &list)
	}
	return slices.Clone(list.Moves())
}

// gameKeys is the positions that have occurred three times before pos.
func gameKeys(pos *position.Position) map[uint64]bool {
	keys, times := map[uint64]bool{}, map[uint64]int{}
	for past := pos.Clone(); past.Ply() > 0; {
		past.Undo()
		times[past.Key()]++
		keys[past.Key()] = times[past.Key()] >= 3
	}
	return keys
}

// plainMate tries every line of at most plies that avoids the positions in game.
func plainMate(pos *position.Position, attacking bool, plies int, game map[uint64]bool) bool {
	for _, m := range generated(pos, attacking) {
		pos.Do(m)
		mates := plies > 0 && !game[pos.Key()] && plainMate(pos, !attacking, plies-1, game)
		pos.Undo()
		if mates == attacking {
			return attacking
		}
	}
	return !attacking
}

// plainLength is the length of the shortest mate of at most plies, or 0.
func plainLength(pos *position.Position, plies int) int {
	for length := 1; length <= plies; length += 2 {
		if plainMate(pos, true, length, gameKeys(pos)) {
			return length
		}
	}
	return 0
}

// graphLength lists the positions that can be reached by checks, nearest first, and
// works back from the mates, so that it needs no rule for loops. It returns the
// length of the shortest mate or never, and false if it needs more than most positions.
func graphLength(pos *position.Position, most int, game map[uint64]bool) (int, bool) {
	type vertex struct {
		setup               position.Setup
		parents             []*vertex
		depth, open, length int
	}
	root := &vertex{setup: pos.Setup(), length: never}
	vertices := map[uint64]*vertex{pos.Key(): root}
	var solved []*vertex
	var at position.Position
	queue := []*vertex{root}
	for ; len(queue) > 0 && len(vertices) < most; queue = queue[1:] {
		v := queue[0]
		mustReset(&at, &v.setup)
		moves := generated(&at, v.depth%2 == 0)
		if v.open = len(moves); v.open == 0 && v.depth%2 != 0 {
			v.length, solved = 0, append(solved, v)
		}
		for _, m := range moves {
			if at.Do(m); !game[at.Key()] {
				if vertices[at.Key()] == nil {
					vertices[at.Key()] = &vertex{setup: at.Setup(), depth: v.depth + 1, length: never}
					queue = append(queue, vertices[at.Key()])
				}
				vertices[at.Key()].parents = append(vertices[at.Key()].parents, v)
			}
			at.Undo()
		}
	}
	for i := 0; i < len(solved); i++ {
		for _, parent := range solved[i].parents {
			if parent.open--; parent.length == never && (parent.depth%2 == 0 || parent.open == 0) {
				parent.length, solved = solved[i].length+1, append(solved, parent)
			}
		}
	}
	return root.length, len(queue) == 0 || root.length-2 < queue[0].depth
}

func mustReset(pos *position.Position, setup *position.Setup) {
	if err := pos.Reset(setup); err != nil {
		panic(err)
	}
}

// book works out lengths by the rule of [Options.Tsume], and remembers them.
type book map[bookQuestion]int

type bookQuestion struct {
	setup position.Setup
	plies int
}

// length is that of the mate, or never if it is over plies. The attacker is to move if plies is odd.
func (b book) length(pos *position.Position, plies int) int {
	if plies < 0 {
		return never
	}
	question := bookQuestion{pos.Setup(), plies}
	question.setup.MoveNumber = 0
	length, known := b[question]
	if known {
		return length
	}
	if plies%2 == 0 {
		length = b.longestDefence(pos, plies)
	} else {
		length = never
		for _, m := range generated(pos, true) {
			pos.Do(m)
			length = min(length, 1+b.length(pos, min(plies, length-2)-1))
			pos.Undo()
		}
	}
	b[question] = length
	return length
}

// longestDefence is the least length that some defence really has, and within
// which every other is either mated or futile.
func (b book) longestDefence(pos *position.Position, plies int) int {
	lengths, needed := []int{0, never}, 0
	for _, m := range generated(pos, false) {
		pos.Do(m)
		length := 1 + b.length(pos, plies-1)
		pos.Undo()
		lengths = append(lengths, length)
		if needed = max(needed, min(length, b.afterTakingBack(pos, m, plies))); needed > plies {
			return never
		}
	}
	return slices.Min(slices.DeleteFunc(lengths, func(n int) bool { return n < needed }))
}

func (b book) afterTakingBack(pos *position.Position, defence shogi.Move, plies int) int {
	them, checkers, best := pos.Turn(), pos.Checkers(), never
	if defence.From() == pos.King(them) || checkers.Has(defence.To()) {
		return never
	}
	pos.Do(defence)
	defer pos.Undo()
	for _, m := range generated(pos, true) {
		if m.To() == defence.To() && checkers.Has(m.From()) {
			hands := pos.Setup().Hands
			hands[them], _ = hands[them].Add(pos.Piece(m.To()).BaseType(), 1)
			pos.Do(m)
			setup := pos.Setup()
			pos.Undo()
			setup.Hands = hands
			var next position.Position
			mustReset(&next, &setup)
			best = min(best, b.length(&next, plies))
		}
	}
	return best
}

// randomProblem is a few pieces around a king near an edge, with little in hand.
// Such positions are rich in loops, interpositions and pawn-drop mates.
func randomProblem(rng *rand.Rand) *position.Position {
	for {
		var setup position.Setup
		near := func(spread int) shogi.Square { return shogi.NewSquare(rng.IntN(spread), rng.IntN(spread)) }
		for range 3 + rng.IntN(7) {
			t := shogi.PieceType(1 + rng.IntN(14))
			if t != shogi.King || rng.IntN(2) == 0 {
				setup.Squares[near(4+rng.IntN(2))] = shogi.NewPiece(shogi.Color(rng.IntN(5)/3), t)
			}
		}
		setup.Squares[near(2)] = shogi.NewPiece(shogi.White, shogi.King)
		for c := range setup.Hands {
			for range rng.IntN(3) {
				setup.Hands[c], _ = setup.Hands[c].Add(shogi.PieceType(max(rng.IntN(11)-3, 1)), 1)
			}
		}
		if pos, err := position.New(&setup); err == nil {
			if rng.IntN(2) == 0 {
				return pos.FlipSide()
			}
			return pos
		}
	}
}

// withHistory plays a check and an answer and then, if that is legal, the same
// moves backwards, for one to three rounds. It takes the shortest mate's check, for the history to spoil.
func withHistory(rng *rand.Rand, pos *position.Position) *position.Position {
	check, _ := Within(pos, 5)
	if pos.Play(check) != nil {
		return pos
	}
	if answers := generated(pos, false); len(answers) > 0 {
		answer := answers[rng.IntN(len(answers))]
		pos.Do(answer)
		if !check.IsDrop() && !answer.IsDrop() && pos.Play(shogi.NewMove(check.To(), check.From())) == nil {
			_ = pos.Play(shogi.NewMove(answer.To(), answer.From())) // or it is taken back below
		}
	}
	if round := pos.History(); len(round) == 4 {
		for _, m := range slices.Repeat(round, min(rng.IntN(4), 2)) {
			_ = pos.Play(m) // a round that captured or promoted cannot be repeated
		}
	}
	if pos.Ply()%2 != 0 {
		pos.Undo()
	}
	return pos
}
