package policy

import "math"

// scoreScale is dlshogi's: a score of 756 stands for odds of e to 1.
const scoreScale = 0.0013226

// Value turns a score into dlshogi's value target, the expected result from 0
// for a loss to 1 for a win: 1 / (1 + exp(-0.0013226 * score)).
func Value(score int16) float32 { return float32(1 / (1 + math.Exp(-scoreScale*float64(score)))) }

// Score undoes [Value] as nearly as it can. A certain result gives 30,000 or
// -30,000, as in dlshogi, and NaN gives 0.
func Score(value float32) int16 {
	const certain = 30000
	if math.IsNaN(float64(value)) {
		return 0
	}
	v := min(max(float64(value), 0), 1)
	return int16(min(max(math.Round(math.Log(v/(1-v))/scoreScale), -certain), certain))
}
