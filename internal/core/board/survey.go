package board

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// Survey is the checks and pins around both kings of a board.
type Survey struct {
	// Posts is, for each square from which the enemy king can be attacked, the
	// bit of its kind of post, and 0 for the others. Two squares are the same kind
	// of post if the same types check from them. There are eight kinds: a knight's
	// square, four next to the king, and three further along a line.
	Posts [128]uint8
	// Answers is where a piece other than the king may move: anywhere out of
	// check, to capture or block one checker, and nowhere against two.
	Answers Set
	// Pinned and Discoverers are the mover's pieces that alone keep a slider off
	// its own king, and off the enemy's.
	Pinned, Discoverers Set
	// Sight is what a bishop and a rook on the enemy king's square would attack, and
	// the squares a knight's jump away. It may lack Hi's copies of the squares in Lo.
	Sight Set
	// Delicate has bit from%64 set if a move from that origin may be illegal: for
	// the king and the pinned pieces, and in check for all.
	Delicate uint64
	// InCheck is whether the mover's king is attacked, and Discovers whether there
	// is a discoverer.
	InCheck, Discovers bool
	// Board is set by the caller of [Board.Survey], since a kernel stores no pointer.
	Board *Board
}

// AnyOrigin is [Survey.Delicate] in check, or where the pins are not known.
const AnyOrigin = 1<<64 - 1

// postsOf is the kinds of post from which a piece checks, with room for the sum of
// any two bytes. From postAdditions on it has Black's additions again, so that one
// register reaches both.
var postsOf [postAdditions + len(additions[0])]uint8

const postAdditions = 512

func fillPosts() {
	var kinds []uint16
	for c := range T.Search.Posts {
		for king := range T.Search.Posts[c] {
			for sq, types := range T.Search.Checks[c][king][:shogi.NumSquares] {
				if types == 0 {
					continue
				}
				if !slices.Contains(kinds, types) {
					kinds = append(kinds, types)
				}
				T.Search.Posts[c][king][sq] = 1 << slices.Index(kinds, types)
			}
		}
	}
	for top, added := range additions[shogi.Black] {
		postsOf[postAdditions+top] = uint8(added)
	}
	for piece := range 32 {
		for kind, types := range kinds {
			postsOf[piece] |= uint8(types>>(piece&15)&1) << kind
		}
	}
}

func surveyGeneric(b *Board, s *Survey) {
	us, them := b.Turn&1, b.Turn&1^1
	ours, occupied := b.Of(us, Side), b.Occupied()
	s.Answers = Set{LoAll, HiAll}
	if king := uint(b.Kings[us]) - 1; king < shogi.NumSquares {
		for left := b.Aimers(them, king); left.Any(); {
			from := left.Lowest()
			left.Flip(T.Square[from])
			line := Between(king, from)
			if shield := line.And(occupied); !shield.Any() {
				// The answers to two checks have no square in common.
				s.Answers, s.InCheck, s.Delicate = s.Answers.And(line.Or(T.Square[from])), true, AnyOrigin
			} else if !shield.Several() {
				s.Pinned = s.Pinned.Or(shield.And(ours))
			}
		}
		delicate := s.Pinned.Or(T.Square[king])
		s.Delicate |= delicate.Lo | delicate.Hi<<HiStart | delicate.Hi>>(64-HiStart)
	}
	if king := uint(b.Kings[them]) - 1; king < shogi.NumSquares {
		s.Discoverers = b.Blockers(them, occupied).And(ours)
		s.Discovers = s.Discoverers.Any()
		posts := &T.Search.Posts[them][king+1]
		lines, jumps := BishopAttacks(king, occupied).Or(RookAttacks(king, occupied)), T.Search.Sights[king].Jumps
		s.Sight = Set{lines.Lo, lines.Hi >> HiShared << HiShared}.Or(jumps)
		for w := lines.Or(jumps).Walk(); w.More(); w = w.Next() {
			s.Posts[w.Square()&127] = posts[w.Square()]
		}
	}
}

// Legal reports whether the candidate m leaves the mover's king unattacked.
func (s *Survey) Legal(m shogi.Move) bool {
	b, from, to := s.Board, uint(uint8(m>>FromShift)), uint(m&127)
	king := uint(b.Kings[b.Turn&1]) - 1
	switch {
	case from == king:
		return to < shogi.NumSquares && !b.Unsafe(to)
	case !s.Answers.Has(to):
		return false
	default:
		return from >= shogi.NumSquares || !s.Pinned.Has(from) || king < shogi.NumSquares && Through(king, from).Has(to)
	}
}

// ChecksDirectly reports whether the piece that the candidate m moves attacks
// the enemy king afterwards. The origin can count as occupied: it is between the
// two only for a slider that backs away along that line, and so checks already.
func (s *Survey) ChecksDirectly(m shogi.Move) bool {
	return s.Posts[m&127]&postsOf[uint(s.Board.Squares[uint8(uint(m)>>FromShift)])+uint(postsOf[postAdditions+uint(m)>>FromShift])] != 0
}

// GivesCheck reports whether the candidate m checks the enemy king.
func (s *Survey) GivesCheck(m shogi.Move) bool {
	from, king := uint(uint8(m>>FromShift)), uint(s.Board.King(s.Board.Turn^1))
	return s.ChecksDirectly(m) ||
		from < shogi.NumSquares && king < shogi.NumSquares && s.Discoverers.Has(from) && !Through(king, from).Has(uint(m))
}
