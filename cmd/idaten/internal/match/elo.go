package match

import "math"

// Pairs counts the pairs of games that gave 0, ½, 1, 1½ and 2 points. The two games
// of a pair share an opening, so they are not independent, but the pairs are.
type Pairs [5]int

// scoreOfPair is the share of a pair's points that an index of Pairs stands for.
func scoreOfPair(i int) float64 { return float64(i) / 4 }

// Len is the number of pairs.
func (p Pairs) Len() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// eloOf is the difference in rating at which one expects that share of the points.
// It is infinite at 0 and 1, and not a number beyond.
func eloOf(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

func scoreOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// Elo returns the difference in rating, and half the width of its 95% interval.
// Either is not finite where the pairs are too few or too one-sided to bound it.
func (p Pairs) Elo() (elo, margin float64) {
	const deviations = 1.959964 // either side of the mean hold 95% of a normal distribution
	n := float64(p.Len())
	var mean, variance float64
	for i, count := range p {
		mean += float64(count) * scoreOfPair(i) / n
	}
	for i, count := range p {
		variance += float64(count) * math.Pow(scoreOfPair(i)-mean, 2) / n
	}
	if variance == 0 { // pairs that all ended alike show nothing of the spread
		return eloOf(mean), math.NaN()
	}
	spread := deviations * math.Sqrt(variance/n)
	return eloOf(mean), (eloOf(mean+spread) - eloOf(mean-spread)) / 2
}

// SPRT is a sequential probability ratio test between two hypotheses: H0, that the
// first engine is Elo0 stronger, and H1, that it is Elo1 stronger.
type SPRT struct{ Elo0, Elo1 float64 }

// Bound is the LLR that accepts H1, and its negative accepts H0. It is ln(95/5),
// for a 5% chance of either mistake.
const Bound = 2.9444389791664403

// Verdict is what an SPRT has decided.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = ""
	H0        Verdict = "H0"
	H1        Verdict = "H1"
)

func verdictOf(llr float64) Verdict {
	switch {
	case llr >= Bound:
		return H1
	case llr <= -Bound:
		return H0
	}
	return Undecided
}

// LLR is the logarithm of how much likelier the pairs are under H1 than under H0.
// A hypothesis fixes only the mean score, so each is given the chances of the five
// results that suit the pairs best: the generalised SPRT.
func (s SPRT) LLR(p Pairs) float64 {
	return p.bestFit(scoreOf(s.Elo1)) - p.bestFit(scoreOf(s.Elo0))
}

// bestFit is the greatest log-likelihood of the pairs under chances that have the
// given mean, less a term that depends on the pairs alone.
//
// By Lagrange's method those chances are each result's frequency divided by
// 1 + λ·(its score − mean), for the λ that makes the fit below least. The fit is
// convex in λ, so bisection on its slope finds that λ, within the range where no
// chance is negative. At an end of that range, a result that has not occurred
// takes up the chance that is left over.
func (p Pairs) bestFit(mean float64) (fit float64) {
	low, high := -1/(1-mean), 1/mean
	for range 50 { // each halves the range, and a float64 has 53 bits
		lambda, slope := (low+high)/2, 0.0
		fit = 0
		for i, count := range p {
			if count > 0 {
				offset := scoreOfPair(i) - mean
				fit -= float64(count) * math.Log1p(lambda*offset)
				slope -= float64(count) * offset / (1 + lambda*offset)
			}
		}
		if slope < 0 {
			low = lambda
		} else {
			high = lambda
		}
	}
	return fit
}
