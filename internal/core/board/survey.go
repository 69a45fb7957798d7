package board

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// Survey is the checks and pins around both kings of a board. It is found once for a
// node, so that asking whether a move is legal, or checks, mostly takes a lookup.
type Survey struct {
	// CheckSquares says which pieces would check the enemy king from each square.
	//
	// A bit for each type would not fit a byte, so squares from which the same types
	// check count as one kind. There are eight kinds: a knight's jump away; next to
	// the king in front of it, diagonally in front, beside or behind, and diagonally
	// behind; and further off in front, on another straight line, and on a diagonal.
	// A square has the bit of its kind, or 0 if nothing checks from it.
	CheckSquares [128]uint8
	// Answers is where a piece other than the king may move: anywhere out of
	// check, to capture or block one checker, and nowhere against two.
	Answers Set
	// Pinned is the mover's pieces that alone keep a slider off its own king.
	Pinned Set
	// Discoverers is the mover's pieces that alone keep a slider off the enemy king.
	Discoverers Set
	// Sight is what a bishop and a rook on the enemy king's square would attack, and
	// the squares a knight's jump away. Listing checks starts from it. Unlike other
	// sets, it may have a square of files 6 and 7, where the words overlap, in Lo alone.
	Sight Set
	// Risky is the [Set.origins] from which a move may be illegal: the king's and
	// those of the pinned pieces, and in check all.
	Risky uint64
	// Uncovering is the origins of the Discoverers.
	Uncovering uint64
	// InCheck is whether the mover's king is attacked.
	InCheck bool
	// Board is set by the caller of [Board.Survey], since a kernel stores no pointer.
	Board *Board
}

// AnyOrigin is [Survey.Risky] in check, or where the pins are not known.
const AnyOrigin = 1<<64 - 1

// origins folds s into one word, with a bit for each square's number modulo 64. One
// instruction then shows that a move does not start in s. A set bit proves nothing:
// squares 64 apart share one, and a drop, whose origin field holds its type, reads as a square.
func (s Set) origins() uint64 { return s.Lo | s.Hi<<HiStart | s.Hi>>(64-HiStart) }

// checking is what [Survey.ChecksDirectly] looks up. The two tables share a
// variable so that the compiled code needs one address.
var checking struct {
	// kinds is, for each piece, the kinds of [Survey.CheckSquares] from which it checks.
	// The index is a piece plus an addition. Room for any two bytes' sum spares a bounds check.
	kinds [2 * 256]uint8
	// additions is what a promotion or drop adds to the lifted piece: Black's, as kinds ignores colour.
	additions [len(additions[0])]shogi.Piece
}

func fillCheckSquares() {
	var kinds []uint16 // each is the types that check, as bits
	for c := range T.Search.CheckSquares {
		for king := range T.Search.CheckSquares[c] {
			for sq, types := range T.Search.Checks[c][king][:shogi.NumSquares] {
				if types == 0 {
					continue
				}
				if !slices.Contains(kinds, types) {
					kinds = append(kinds, types)
				}
				T.Search.CheckSquares[c][king][sq] = 1 << slices.Index(kinds, types)
			}
		}
	}
	checking.additions = additions[shogi.Black]
	for piece := range pieceValues {
		for kind, types := range kinds {
			checking.kinds[piece] |= uint8(types>>(piece&15)&1) << kind
		}
	}
}

// surveyGeneric is [Board.Survey] in Go. Either king may be missing.
func surveyGeneric(b *Board, s *Survey) {
	us, them := b.Turn&1, b.Turn&1^1
	s.Answers = Set{LoAll, HiAll}
	if king := uint(b.Kings[us]) - 1; king < shogi.NumSquares {
		s.checksAndPins(b, king)
	}
	if king := uint(b.Kings[them]) - 1; king < shogi.NumSquares {
		s.checkSquares(b, king)
		s.findDiscoverers(b)
	}
}

// checksAndPins looks between the mover's king and each enemy that aims at it. With
// nothing there the enemy checks, and with one piece of the mover's it pins that.
func (s *Survey) checksAndPins(b *Board, king uint) {
	ours, occupied := b.Of(b.Turn, Side), b.Occupied()
	for left := b.Aimers(b.Turn^1, king); left.Any(); {
		from := left.Lowest()
		left.Flip(T.Square[from])
		line := Between(king, from)
		if pieces := line.And(occupied); !pieces.Any() {
			// The answers to two checks have no square in common.
			s.Answers, s.InCheck, s.Risky = s.Answers.And(line.Or(T.Square[from])), true, AnyOrigin
		} else if !pieces.Several() {
			s.Pinned = s.Pinned.Or(pieces.And(ours))
		}
	}
	s.Risky |= s.Pinned.Or(T.Square[king]).origins()
}

// checkSquares copies the kinds that squares have on an empty board, for those that
// nothing hides from the enemy king.
func (s *Survey) checkSquares(b *Board, king uint) {
	kinds, occupied := &T.Search.CheckSquares[b.Turn&1^1][king+1], b.Occupied()
	lines, jumps := BishopAttacks(king, occupied).Or(RookAttacks(king, occupied)), T.Search.Sights[king].Jumps
	s.Sight = Set{lines.Lo, lines.Hi >> HiShared << HiShared}.Or(jumps)
	for w := lines.Or(jumps).Walk(); w.More(); w = w.Next() {
		s.CheckSquares[w.Square()&127] = kinds[w.Square()]
	}
}

func (s *Survey) findDiscoverers(b *Board) {
	s.Discoverers = b.Blockers(b.Turn^1, b.Occupied()).And(b.Of(b.Turn, Side))
	s.Uncovering = s.Discoverers.origins()
}

// Legal reports whether the candidate m, a move that is legal but for its king, leaves that unattacked.
func (s *Survey) Legal(m shogi.Move) bool {
	// from keeps the drop flag, which puts a drop's origin past the board.
	b, from, to := s.Board, uint(uint8(m>>FromShift)), uint(m&127)
	king := uint(b.Kings[b.Turn&1]) - 1
	switch {
	case from == king:
		return to < shogi.NumSquares && !b.Unsafe(to)
	case !s.Answers.Has(to):
		return false
	default: // a pinned piece has to stay on its line
		return from >= shogi.NumSquares || !s.Pinned.Has(from) || king < shogi.NumSquares && Through(king, from).Has(to)
	}
}

// ChecksDirectly reports whether the piece that the candidate m moves attacks
// the enemy king afterwards. The origin can count as occupied: it is between the
// two only for a slider that backs away along that line, and so checks already.
func (s *Survey) ChecksDirectly(m shogi.Move) bool {
	top := uint(m) >> FromShift
	return s.CheckSquares[m&127]&checking.kinds[uint(s.Board.Squares[uint8(top)])+uint(checking.additions[top])] != 0
}

// GivesCheck reports whether the candidate m checks the enemy king: directly, or by
// taking a discoverer off its line.
func (s *Survey) GivesCheck(m shogi.Move) bool {
	from, king := uint(uint8(m>>FromShift)), uint(s.Board.King(s.Board.Turn^1))
	return s.ChecksDirectly(m) ||
		from < shogi.NumSquares && king < shogi.NumSquares && s.Discoverers.Has(from) && !Through(king, from).Has(uint(m))
}
