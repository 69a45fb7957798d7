package raymask

// LinePatterns is the number of ways to occupy the seven inner squares of a
// line of nine. A piece at either end hides nothing, so the ends do not count.
const LinePatterns = 1 << 7

// Reach holds the places on a line of nine that a slider attacks, as nine bits,
// by its own place and the occupancy of the inner seven. Every file, rank and
// diagonal shares it.
var Reach = buildReach()

func buildReach() (table [9][LinePatterns]uint16) {
	for from := range table {
		for pattern := range LinePatterns {
			occupied := pattern << 1
			for _, step := range [2]int{-1, 1} {
				for to := from + step; 0 <= to && to < 9; to += step {
					table[from][pattern] |= 1 << to
					if occupied>>to&1 != 0 {
						break
					}
				}
			}
		}
	}
	return table
}
