package isa

// Arithmetic is what a network's layers need. A vector is seen as bytes, as
// signed 16-bit lanes or as signed 32-bit sums. A wide vector is two halves of 16
// bytes, and the operations that pack treat each half by itself.
type Arithmetic interface {
	// Zeros is a new register of MaxLanes to add to.
	Zeros() Vec
	SubLanes(a Vec, b VecValue) Vec
	// MulLanes keeps the low 16 bits of each product, and MulHighLanes the high 16.
	MulLanes(a, b Vec) Vec
	MulHighLanes(a, b Vec) Vec
	LeastLanes(a Vec, b VecValue) Vec
	GreatestLanes(a Vec, b VecValue) Vec
	// ShrLanes shifts zeros in. n is 1 to 15.
	ShrLanes(a Vec, n int) Vec

	// PackLanes is a's lanes and then b's as bytes, each clamped to 0..127.
	PackLanes(a Vec, b VecValue) Vec
	// PackSums is a's sums and then b's as lanes, each clamped to fit.
	PackSums(a, b Vec) Vec

	AddSums(a Vec, b VecValue) Vec
	GreatestSums(a, b Vec) Vec
	// SplatSum fills a vector of MaxLanes with the four bytes at src.
	SplatSum(src Mem) Vec
	// Totals is a vector of eight lanes. Its four sums are the totals of the sums
	// of a, b, c and d.
	Totals(a, b, c, d Vec) Vec

	// PrepareInputs readies bytes of 0..127 for any number of multiplications.
	PrepareInputs(bytes Vec) Inputs
	// DotBytes multiplies inputs by signed weights, byte by byte, and adds each four
	// neighbouring products to the sum in their place.
	DotBytes(sums Vec, inputs Inputs, weights Mem) Vec

	// These three do DotBytes for many vectors, and more quickly, because they add up
	// the products in 16-bit lanes and widen those only once. The caller must know that
	// no lane overflows. On x86 a lane takes two neighbouring bytes of each vector, and
	// on ARM one byte.
	NoProducts() Products
	AddProducts(p Products, inputs Inputs, weights Mem)
	SumProducts(p Products) Vec
}

// Inputs are bytes in the form in which an instruction set multiplies them.
type Inputs struct {
	bytes     Vec
	even, odd Vec // each in a lane of its own, where bytes cannot be multiplied
}

// Products are the registers that AddProducts adds to.
type Products struct {
	first Vec
	last  Vec // on ARM, which has one for each eight bytes
}

// EveryLane is the constant with v in each of its lanes.
func EveryLane(m Words, lanes int, v uint16) Vec {
	return elements(m, lanes, 2, func(int) uint64 { return uint64(v) })
}
