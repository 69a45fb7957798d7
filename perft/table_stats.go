package perft

// A node's statistics are stored digit by digit, lowest first. An entry has one
// digit of each of the five counts, and moreDigits if another entry follows. The
// digits are wide enough that most nodes two plies from the end take one entry.
const (
	nodeBits      = 14
	captureBits   = 9
	promotionBits = 10
	checkBits     = 9
	mateBits      = 5

	captureShift   = nodeBits
	promotionShift = captureShift + captureBits
	checkShift     = promotionShift + promotionBits
	mateShift      = checkShift + checkBits
	moreDigits     = 1 << (mateShift + mateBits)

	// maxDigits is enough for 64 bits in the narrowest digits.
	maxDigits = (64 + mateBits - 1) / mateBits
)

func lowBits(n uint64, width int) uint64 { return n & (1<<width - 1) }

// loadCounts finds statistics, if none of their entries has been replaced.
func (t *Table) loadCounts(k key, depth int) (c Counts, ok bool) {
	for i, digit := range &t.keys.digits {
		entry, ok := t.load(k.xor(digit), depth)
		if !ok {
			break
		}
		c.Nodes |= lowBits(entry, nodeBits) << (i * nodeBits)
		c.Captures |= lowBits(entry>>captureShift, captureBits) << (i * captureBits)
		c.Promotions |= lowBits(entry>>promotionShift, promotionBits) << (i * promotionBits)
		c.Checks |= lowBits(entry>>checkShift, checkBits) << (i * checkBits)
		c.Mates |= lowBits(entry>>mateShift, mateBits) << (i * mateBits)
		if entry&moreDigits == 0 {
			return c, true
		}
	}
	return Counts{}, false
}

// storeCounts stores those entries of a node's statistics that the table lacks.
func (t *Table) storeCounts(k key, depth int, c Counts) {
	for _, digit := range &t.keys.digits {
		entry := lowBits(c.Nodes, nodeBits) |
			lowBits(c.Captures, captureBits)<<captureShift |
			lowBits(c.Promotions, promotionBits)<<promotionShift |
			lowBits(c.Checks, checkBits)<<checkShift |
			lowBits(c.Mates, mateBits)<<mateShift
		c = Counts{c.Nodes >> nodeBits, c.Captures >> captureBits, c.Promotions >> promotionBits, c.Checks >> checkBits, c.Mates >> mateBits}
		if c != (Counts{}) {
			entry |= moreDigits
		}
		if _, ok := t.load(k.xor(digit), depth); !ok {
			t.store(k.xor(digit), depth, entry)
		}
		if entry&moreDigits == 0 {
			return
		}
	}
}
