package board

import (
	"math/bits"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// slowPext is what the instruction PEXT computes.
func slowPext(word, mask uint64) (packed uint64) {
	for out := 0; mask != 0; mask, out = mask&(mask-1), out+1 {
		packed |= word >> bits.TrailingZeros64(mask) & 1 << out
	}
	return packed
}

// eachSubset calls f on every subset of mask.
func eachSubset(mask uint64, f func(uint64)) {
	for subset := mask; ; subset = (subset - 1) & mask {
		if f(subset); subset == 0 {
			return
		}
	}
}

func TestGathersEqualPext(t *testing.T) {
	for kind := range lineKinds {
		for sq := range shogi.NumSquares {
			check := func(g Gather, pext uint64) {
				eachSubset(g.Mask, func(word uint64) {
					// The bits outside the mask must make no difference.
					if got, want := g.From(word|^g.Mask, uint(bits.OnesCount64(pext))), slowPext(word, pext); got != want {
						t.Fatalf("line %d of square %d gathers %#x as %#b, not %#b", kind, sq, word, got, want)
					}
				})
			}
			for c := range T.Lines {
				l := &T.Lines[c][kind][sq]
				require.Equal(t, 7, bits.OnesCount64(l.Pext.Blockers))
				require.Equal(t, 9, bits.OnesCount64(l.Pext.Lo)+bits.OnesCount64(l.Pext.Hi))
				check(l.Blockers, l.Pext.Blockers)
				check(l.Lo, l.Pext.Lo)
				check(l.Hi, l.Pext.Hi)
			}
		}
	}
}

func TestWindowsGiveEverySubsetOfSteps(t *testing.T) {
	for piece := range shogi.Piece(32) {
		for from := range shogi.Square(shogi.NumSquares) {
			start, covered := halfStart(int(from)), Set{}
			for _, step := range []*Step{&T.Steps[0][piece][from], &T.Steps[1][piece][from]} {
				eachSubset(step.Mask, func(word uint64) {
					window := step.Window(word | ^step.Mask)
					row := T.Rows[Window][window][:T.Advance[0][window]]
					if len(row) != bits.OnesCount64(word) {
						t.Fatalf("%v on %v has %d moves to %#x", piece, from, len(row), word)
					}
					for _, offset := range row {
						to := shogi.Square(start + bits.TrailingZeros64(word))
						if got := shogi.Move(step.Base[0] + uint16(offset)); got != shogi.NewMove(from, to) {
							t.Fatalf("%v on %v goes to %v by %v", piece, from, to, got)
						}
						word, covered = word&(word-1), covered.Or(T.Square[to])
					}
				})
			}
			if covered != T.StepAttacks[from+1][piece] {
				t.Fatalf("a step of %v on %v is outside its half", piece, from)
			}
		}
	}
}

func TestPawnRowsHashEveryPatternApart(t *testing.T) {
	for c := range shogi.Color(2) {
		firstRank := [2]int{3, 1}[c] // of the five where a push cannot promote
		for i, group := range T.Forward[c].PawnGroups {
			for pattern := range 6 * 6 * 6 {
				var pushes Set
				var want, got []shogi.Move
				for file, rank := range [3]int{pattern % 6, pattern / 6 % 6, pattern / 36} {
					if rank < 5 {
						to := shogi.NewSquare(3*i+file, firstRank+rank)
						pushes.Flip(T.Square[to])
						want = append(want, shogi.NewMove(to-shogi.Square(forward(c)), to))
					}
				}
				row := T.PawnRows[group.Hash(pushes.Half(uint(27*i))|^group.Mask)]
				for _, offset := range row.Offsets[:row.Len] {
					got = append(got, shogi.Move(group.Base[0]+offset))
				}
				if !slices.Equal(want, got) {
					t.Fatalf("%v's pushes %v hash to %v", c, want, got)
				}
			}
		}
	}
}

// The kernels follow a threat's indexes unchecked, so this takes every one.
func TestThreatsOfEveryPieceToEveryKing(t *testing.T) {
	for king := range shogi.Square(shogi.NumSquares) {
		view := &T.Kings[shogi.Black][king+1]
		window := bitboard.Attacks(shogi.Piece(shogi.King), king, bitboard.Bitboard{}).Or(bitboard.FromSquare(king))
		for sq := range bitboard.FromSquare(king).Not().Squares() {
			for piece := range shogi.Piece(32) {
				threat := view.Threat(piece, uint(sq))
				attacks := T.RayAttacks[threat.Rays:][:512]
				got := uint64(threat.Steps | attacks[0])
				// A window's bits off the board mean nothing.
				want := SetOf(bitboard.Attacks(piece, sq, bitboard.Bitboard{}).And(window))
				if view.Window(want) != got&view.Window(SetOf(window)) || want.Has(uint(king)) != (got&Centre != 0) {
					t.Fatalf("%v on %v attacks %#b around %v", piece, sq, got, king)
				}
				if threat.Outside(uint(sq)).And(SetOf(window)).Any() && want.Any() {
					t.Fatalf("the approach of %v on %v enters the window of %v", piece, sq, king)
				}
			}
		}
	}
}

func TestHandCarryFindsTheTypesHeld(t *testing.T) {
	for fields := range 1 << 13 {
		var hand, want shogi.Hand
		rest := fields
		for kind, counts := range [...]int{shogi.Lance: 5, 5, 5, 3, 3, 5} {
			if counts == 0 {
				continue
			}
			if n := rest % counts; n > 0 {
				hand, want = hand+shogi.Hand(n)*HandUnit[kind], want|1<<(4*kind+3)
			}
			rest /= counts
		}
		if got := (hand + 18*HandUnit[shogi.Pawn] + HandCarry) & HandTypes; got != want {
			t.Fatalf("%v holds %v, not %v", hand, want, got)
		}
	}
}

func TestEntriesKeepToCacheLines(t *testing.T) {
	assert.EqualValues(t, 256, unsafe.Sizeof(KingView{}))
	assert.EqualValues(t, 128, unsafe.Sizeof(Line{}))
	assert.LessOrEqual(t, int(unsafe.Offsetof(Line{}.Pext)+unsafe.Sizeof(Line{}.Pext)), 64)
	for _, offset := range []uintptr{unsafe.Offsetof(T.Lines), unsafe.Offsetof(T.Steps), unsafe.Offsetof(T.Kings), unsafe.Offsetof(T.Search)} {
		assert.Zero(t, offset%64)
	}
}
