package dataset

import (
	"fmt"
	"strings"
)

// Fill says which unknown targets to make up: a score as 0, and a result as a draw.
// Without it, a sample that lacks one is left out.
type Fill struct{ Score, Result bool }

// ParseFill reads "score", "result", both with a comma between, or "".
func ParseFill(text string) (f Fill, err error) {
	for name := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == ',' || r == ' ' }) {
		if name != "score" && name != "result" {
			return f, fmt.Errorf("must be score, result or score,result, not %.32q", name)
		}
		f.Score, f.Result = f.Score || name == "score", f.Result || name == "result"
	}
	return f, nil
}

// Gaps counts what the inputs lacked.
type Gaps struct {
	// Samples is the number in the inputs, and Kept that of those not left out.
	Samples, Kept int64
	// NoScore and NoResult count the samples that lacked a target which the output
	// has, whether they were filled or left out. One may be in both.
	NoScore, NoResult int64
	// NoMoves counts the games in game files that gave no sample.
	NoMoves int64
}

// The two targets, as bits.
const (
	scoreBit = 1 << iota
	resultBit
)

func targetBits(score, result bool) (bits int) {
	if score {
		bits |= scoreBit
	}
	if result {
		bits |= resultBit
	}
	return bits
}

// targets decides which samples are left out for what they lack. A target is needed
// of all as soon as one sample has it.
type targets struct {
	// Each is a set of targets: those made up, those that the output will not have
	// in any case, and those that a sample must have.
	filled, unwanted, need int
	// samples counts them by the targets that they have.
	samples [4]int64
	noMoves int64
}

func newTargets(f Fill, o Options) targets {
	return targets{filled: targetBits(f.Score, f.Result), unwanted: targetBits(o.NoScore, o.NoResult)}
}

// admit counts n samples, and reports whether to keep them. If they are the first to
// have a target, all that were kept so far lack it, and the caller must start again.
func (t *targets) admit(hasScore, hasResult bool, n int64) (keep, startAgain bool) {
	if n == 0 {
		return false, false
	}
	has, before := targetBits(hasScore, hasResult), t.need
	t.samples[has] += n
	t.need |= has &^ t.filled &^ t.unwanted
	return t.keeps(hasScore, hasResult), t.need != before
}

func (t *targets) keeps(hasScore, hasResult bool) bool {
	return t.need&^targetBits(hasScore, hasResult) == 0
}

func (t *targets) noteGame(it *item) {
	count(&t.noMoves, it.in.Format == Text && !it.listsPositions && it.game.Len() == 0)
}

// trim takes the targets that no sample had out of o.
func (t *targets) trim(o Options) Options {
	absent := t.unwanted | ^(t.need | t.filled)
	o.NoScore, o.NoResult = absent&scoreBit != 0, absent&resultBit != 0
	return o
}

func (t *targets) gaps() Gaps {
	g, o := Gaps{NoMoves: t.noMoves}, t.trim(Options{})
	for has, n := range t.samples {
		if g.Samples += n; t.need&^has == 0 {
			g.Kept += n
		}
		if has&scoreBit == 0 && !o.NoScore {
			g.NoScore += n
		}
		if has&resultBit == 0 && !o.NoResult {
			g.NoResult += n
		}
	}
	return g
}
