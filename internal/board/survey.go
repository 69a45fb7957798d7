package board

import "github.com/idaten-go/shogi"

// Survey is the checks and pins around both kings of a board. It is small,
// since a search makes one at every inner node.
type Survey struct {
	Board *Board
	// Checks is the enemy king's part of [SearchTables.Checks]. A move whose bit
	// is clear there gives no check. With a discoverer, every bit is set.
	Checks *[128]uint16
	// Delicate has bit from%64 set if a move from that origin may be illegal: for
	// the king and the pinned pieces, and in check for all.
	Delicate uint64
	// Answers is where a piece other than the king may move: anywhere out of
	// check, to capture or block one checker, and nowhere against two.
	Answers Set
	// Pinned and Discoverers are the mover's pieces that alone keep a slider off
	// its own king, and off the enemy's.
	Pinned, Discoverers Set
	// InCheck is whether the mover's king is attacked.
	InCheck bool
}

var anyCheck = func() (all [128]uint16) {
	for sq := range all {
		all[sq] = 1<<16 - 1
	}
	return all
}()

// Survey fills s.
func (b *Board) Survey(s *Survey) {
	us, them := b.Turn&1, b.Turn&1^1
	ours, occupied := b.Of(us, Side), b.Occupied()
	answers, inCheck := Set{LoAll, HiAll}, false
	var pinned Set
	king := uint(b.Kings[us]) - 1
	if king < shogi.NumSquares {
		for left := b.aimers(them, king); left.Any(); {
			from := left.Lowest()
			left.Flip(T.Square[from])
			line := Between(king, from)
			if shield := line.And(occupied); !shield.Any() {
				// The answers to two checks have no square in common.
				answers, inCheck = answers.And(line.Or(T.Square[from])), true
			} else if !shield.Several() {
				pinned = pinned.Or(shield)
			}
		}
	}
	pinned = pinned.And(ours)
	delicate := pinned.Lo | pinned.Hi<<HiStart | pinned.Hi>>(64-HiStart) | 1<<(king&63)
	if inCheck {
		delicate = 1<<64 - 1
	}
	s.Board, s.Delicate, s.Answers, s.Pinned, s.InCheck = b, delicate, answers, pinned, inCheck

	s.Discoverers, s.Checks = b.Blockers(them, occupied).And(ours), &T.Search.Checks[them][b.Kings[them]]
	if s.Discoverers.Any() {
		s.Checks = &anyCheck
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

// GivesCheck reports whether the candidate m checks the enemy king.
func (s *Survey) GivesCheck(m shogi.Move) bool {
	b, from, to := s.Board, uint(uint8(m>>FromShift)), uint(m&127)
	them := b.Turn&1 ^ 1
	king := uint(b.Kings[them]) - 1
	if king >= shogi.NumSquares || to >= shogi.NumSquares {
		return false
	}
	// The origin can count as occupied. It is between to and the king only for a
	// slider that backs away along that line, and so was checking already.
	if T.Search.Checks[them][king+1][to]>>(b.Moved(m)&15)&1 != 0 && !Between(king, to).And(b.Occupied()).Any() {
		return true
	}
	return from < shogi.NumSquares && s.Discoverers.Has(from) && !Through(king, from).Has(to)
}
